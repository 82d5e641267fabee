// The controls above the chats. On a phone they fold away once play begins, and leave a chat the room it has in Telegram.

import { post, settled } from "./connection.js";
import { element, part, setText } from "./dom.js";
import { recall, remember } from "./memory.js";
import { askForPlayer, toast } from "./popups.js";
import { formatted } from "./times.js";

const BYSTANDER = "Di";

const attempt = (action, fields) => post(action, fields).catch((refusal) => toast(refusal.message));

export class Controls {
  #language = part("language");
  #ephemeral = part("ephemeral");
  #drawn = "";

  constructor(app) {
    this.app = app;
    for (const button of document.querySelectorAll("[data-command]")) button.onclick = () => this.#start(button.dataset);
    for (const button of document.querySelectorAll("[data-seconds]")) {
      button.onclick = () => attempt("advance", { seconds: Number(button.dataset.seconds) });
    }
    const showNew = (added) => added && app.showOnceAdded(added.chat);
    part("add-player").onclick = () => askForPlayer((name) => post("add-player", { name }).then(showNew));
    part("add-phone").onclick = () => attempt("add-phone").then(showNew);
    this.#language.onchange = () => attempt("set-language", { player: app.player, language: this.#language.value });
    this.#ephemeral.onchange = () => attempt("set-ephemeral", { supported: this.#ephemeral.checked });
    part("controls").onclick = () => this.fold(!recall("folded", false));
    this.fold(recall("folded", false));
  }

  fold(folded = true) {
    remember("folded", folded);
    document.body.classList.toggle("folded", folded);
    part("controls").setAttribute("aria-expanded", !folded);
  }

  update() {
    const { now, languages, ephemeral } = this.app.state;
    const { key, name, language } = this.app.playing;
    setText(part("clock"), formatted(now, "wdt"));
    part("clock").dataset.unix = Math.floor(now);
    // Only on a change, so that a poll never undoes a choice that is on its way to the server.
    const drawn = JSON.stringify([key, language, ephemeral]);
    if (this.#drawn === drawn) return;
    this.#drawn = drawn;
    setText(part("speaker"), name);
    this.#language.replaceChildren(...Object.entries(languages).map(([value, own]) => element("option", { value }, own)));
    this.#language.value = language;
    this.#ephemeral.checked = ephemeral;
  }

  /** With `friends`, the game is in the group, and up to that many of the others join it. */
  async #start({ command, sms, friends, days }) {
    const { actor, player, players, state } = this.app;
    const byPhone = state.chats.find((chat) => chat.key === actor).kind === "phone";
    if (byPhone || !friends) return this.app.show(actor).actions.say(byPhone ? sms : command);
    const others = players.filter(({ key }) => key !== player).slice(0, Number(friends));
    if (days !== undefined) this.#gather([this.app.playing, ...others]);
    const { actions } = this.app.show("group");
    actions.say(command);
    // If the bot opened no lobby, a /join would take a seat in the game that is running.
    if (!lobbyButtons(await settled()).some((data) => !lobbyButtons(state).includes(data))) return;
    for (const { key } of others) attempt("say", { chat: "group", player: key, text: "/join" });
    return attempt("say", { chat: "group", player, text: "/begin" });
  }

  /** Over days the prompts come in private, and whoever has no seat is the crowd. */
  #gather(seated) {
    for (const { key, started } of seated) if (!started) attempt("say", { chat: key, player: key, text: "/start" });
    if (this.app.players.length === seated.length) attempt("add-player", { name: BYSTANDER });
  }
}

/** The data of each Leave button in the group. Only a lobby has one, and its data names that lobby. */
function lobbyButtons({ chats }) {
  const buttons = chats.find(({ key }) => key === "group").messages.flatMap((message) => message.buttons.flat());
  return buttons.map((button) => button.callback_data).filter((data) => data?.startsWith("leave|"));
}
