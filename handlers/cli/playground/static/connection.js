// Talks to the playground's server: actions go out in order, and the state is polled.

import { part } from "./dom.js";

const BUSY_POLL_MS = 80;
const IDLE_POLL_MS = 600;

let lastAction = Promise.resolve();
let begun = 0;
let ended = 0;
let wake = () => {};
const waiting = [];

/** Resolves once the server has taken the action. The bot's reply comes with a later state. */
export function post(action, fields = {}) {
  begun += 1;
  document.body.dataset.busy = true;
  const result = lastAction.then(async () => request(action, await fields));
  lastAction = result.catch(() => {}).then(() => {
    ended += 1;
    wake();
  });
  return result;
}

/** Resolves to the first state that holds the bot's replies to every action so far. */
export const settled = () => new Promise((resolve) => waiting.push(resolve));

async function request(action, fields) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(fields) };
  const response = await fetch(`/api/${action}`, options).catch(() => {
    throw new Error("The playground is not answering.");
  });
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.error);
  return reply;
}

/** `show` is also told whether the state is sure to reflect every action so far. */
export async function watch(show) {
  for (;;) {
    const endedBefore = ended;
    const state = await fetch("/api/state").then((response) => response.json()).catch(() => null);
    part("offline").hidden = Boolean(state?.chats);
    if (state?.chats) show(state, begun === endedBefore);
    const busy = begun > endedBefore || state?.busy?.length > 0;
    document.body.dataset.busy = busy;
    if (state?.chats && !busy) for (const resolve of waiting.splice(0)) resolve(state);
    await new Promise((resolve) => {
      wake = resolve;
      setTimeout(resolve, busy ? BUSY_POLL_MS : IDLE_POLL_MS);
    });
  }
}
