// One chat: its pane and its tab.

import { actionsFor } from "./actions.js";
import { Composer } from "./composer.js";
import { avatar, counted, element, part, setText } from "./dom.js";
import { Log } from "./log.js";
import { recall, remember } from "./memory.js";
import { toast } from "./popups.js";

const IN_VIEW_RATIO = 0.6;

export class Pane {
  #inView = false;

  constructor(chat, app) {
    this.chat = chat;
    this.app = app;
    this.node = document.getElementById("chat").content.firstElementChild.cloneNode(true);
    Object.assign(this.node.dataset, { chat: chat.key, kind: chat.kind, name: chat.name });
    this.node.setAttribute("aria-label", chat.name);
    this.node.querySelector("header").prepend(avatar(chat));
    this.node.querySelector("h2").textContent = chat.name;
    this.actions = actionsFor(this, app);
    this.log = new Log(chat.key, this.node, this.actions);
    this.composer = new Composer(chat, this.node, this.actions);
    this.start = part("start", this.node);
    // On a wide screen every chat shows, and the one in front is the one last used.
    for (const use of ["click", "input"]) this.node.addEventListener(use, () => app.turnTo(chat.key), true);
    this.start.onclick = () => this.actions.say("/start");
    this.dot = element("span", { class: "dot", "data-testid": "unread", role: "img", "aria-label": "unread" });
    this.tab = element(
      "button",
      { class: "tab", "data-testid": "tab", "data-chat": chat.key, "data-name": chat.name },
      avatar(chat),
      element("bdi", {}, chat.kind === "group" ? "Group" : chat.name),
      this.dot,
    );
    this.tab.onclick = () => app.show(chat.key);
    const noteView = (entries) => {
      this.#inView = entries.at(-1).intersectionRatio >= IN_VIEW_RATIO;
      this.markUnread();
    };
    new IntersectionObserver(noteView, { threshold: IN_VIEW_RATIO }).observe(this.node);
  }

  update(chat, state) {
    const viewer = chat.kind === "group" ? this.app.playing.user : chat.user;
    this.chat = { ...chat, messages: chat.messages.filter((message) => (message.only_for ?? viewer) === viewer) };
    this.node.dataset.busy = state.busy.includes(chat.key);
    setText(part("subtitle", this.node), subtitle(chat, this.app.players.length, state.segments));
    const empty = part("empty", this.node);
    empty.hidden = this.chat.messages.length > 0;
    setText(empty, hint(chat));
    this.#offerStart(chat.started === false);
    this.log.update(this.chat, this.app.players, viewer);
    this.markUnread();
  }

  markUnread() {
    const key = `seen ${this.chat.key}`;
    const newest = this.chat.messages.findLast((message) => message.from_bot)?.position ?? 0;
    if (this.#isShown()) remember(key, Math.max(newest, recall(key, 0)));
    this.dot.hidden = newest <= recall(key, 0);
  }

  toast(text) {
    toast(text, this.#isShown() ? this.node.querySelector(".toasts") : undefined);
  }

  #isShown() {
    return this.#inView && getComputedStyle(this.node).visibility === "visible";
  }

  #offerStart(unopened) {
    const hadFocus = document.activeElement === this.start;
    this.start.hidden = !unopened;
    this.composer.form.hidden = unopened;
    if (hadFocus && !unopened) this.log.node.focus({ preventScroll: true });
  }
}

function subtitle(chat, members, allSegments) {
  if (chat.kind === "group") return `${counted(members, "member")} and the bot`;
  if (chat.kind === "private") return chat.admin ? "Private chat · group admin" : "Private chat";
  const everyPhone = allSegments === chat.segments ? "" : ` · ${allSegments.toLocaleString()} on all phones`;
  return `${counted(chat.segments, "segment")} from the bot${everyPhone}`;
}

function hint(chat) {
  if (chat.kind === "group") return "Send /new to start a game.";
  if (chat.kind === "private") return `The bot can’t write to ${chat.name} until they press Start.`;
  return `${chat.number}, texting the bot.\nTry MENU, or send /invite in the group for a code to join with.`;
}
