// The chats as a whole: which one is in front, and who is being played.

import { Answers } from "./answers.js";
import { Controls } from "./controls.js";
import { avatar, element } from "./dom.js";
import { recall, remember } from "./memory.js";
import { Pane } from "./pane.js";
import { toast } from "./popups.js";

const NEAREST = { block: "nearest", inline: "nearest" };

export class App {
  answers = new Answers(this);
  controls = new Controls(this);
  #panes = new Map();
  #seats = element("div", { class: "seats", role: "radiogroup", "aria-label": "Playing as" });
  #wanted = recall("front", "group");

  get player() {
    return recall("player", this.players[0].key);
  }

  get playing() {
    return this.players.find((chat) => chat.key === this.player);
  }

  /** A phone that is in front, or else the private chat of whoever is being played. */
  get actor() {
    const front = recall("front", "group");
    return front === "group" ? this.player : front;
  }

  update(state, isCurrent) {
    this.state = state;
    this.players = state.chats.filter((chat) => chat.kind === "private");
    const before = this.#panes.size;
    for (const chat of state.chats) if (!this.#panes.has(chat.key)) this.#add(chat);
    if (this.#panes.size > before) this.playAs(this.player);
    for (const chat of state.chats) this.#panes.get(chat.key).update(chat, state);
    if (this.#panes.has(this.#wanted)) this.#bringForward(this.#wanted);
    this.controls.update();
    this.answers.update(state, isCurrent);
    this.#tellProblem(state.problems.at(-1));
  }

  show(key) {
    const pane = this.#bringForward(key);
    if (pane.start.hidden) pane.log.focus.toPlay();
    else pane.start.focus();
    return pane;
  }

  /** Whoever's private chat is used becomes the one being played. */
  turnTo(key) {
    remember("front", key);
    for (const [other, pane] of this.#panes) {
      pane.node.classList.toggle("front", other === key);
      pane.tab.setAttribute("aria-current", other === key);
    }
    if (this.#panes.get(key).chat.kind === "private") this.playAs(key);
  }

  showOnceAdded(key) {
    this.#wanted = key;
  }

  playAs(key) {
    remember("player", key);
    const radio = this.#seats.querySelector(`input[value="${key}"]`);
    radio.checked = true;
    radio.parentElement.scrollIntoView(NEAREST);
    this.#panes.get("group").composer.prompt(`As ${this.playing.name}`);
    for (const [other, pane] of this.#panes) pane.node.classList.toggle("playing", other === key);
    this.#panes.get("group").update(this.state.chats[0], this.state);
    this.controls.update();
  }

  #bringForward(key) {
    this.#wanted = undefined;
    this.turnTo(key);
    const pane = this.#panes.get(key);
    pane.node.scrollIntoView(NEAREST);
    pane.tab.scrollIntoView(NEAREST);
    pane.markUnread();
    return pane;
  }

  #add(chat) {
    const pane = new Pane(chat, this);
    this.#panes.set(chat.key, pane);
    if (chat.kind === "group") {
      const chooser = element("div", { class: "playing-as" }, element("span", {}, "Playing as"), this.#seats);
      pane.node.querySelector("footer").prepend(chooser);
      document.querySelector(".chats").prepend(pane.node);
      document.querySelector(".bar").prepend(pane.tab);
      return;
    }
    // Players stand before phones, in whatever order they were added.
    const next = chat.kind === "private" ? this.#panes.get("phone-1") : undefined;
    document.querySelector(".others").insertBefore(pane.node, next?.node ?? null);
    document.querySelector(".tabs").insertBefore(pane.tab, next?.tab ?? null);
    pane.composer.prompt(chat.kind === "phone" ? "Text message" : "Message");
    if (chat.kind === "private") this.#seats.append(this.#seat(chat));
  }

  #seat(chat) {
    const onchange = () => this.playAs(chat.key);
    return element(
      "label",
      { class: "seat", title: chat.name, "data-testid": "playing-as", "data-chat": chat.key, "data-name": chat.name },
      element("input", { type: "radio", name: "player", value: chat.key, "aria-label": chat.name, onchange }),
      avatar(chat),
      element("bdi", {}, chat.name),
    );
  }

  #tellProblem(problem) {
    if (!problem || problem.id <= recall("problem", 0)) return;
    remember("problem", problem.id);
    toast(`${problem.text} See the terminal.`);
  }
}
