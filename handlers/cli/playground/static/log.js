// A chat's scrolling list of messages. It follows new ones only while the reader is at its end.

import { element, part } from "./dom.js";
import { Focus } from "./focus.js";
import { recall, remember } from "./memory.js";
import { MessageView } from "./message.js";

const NEAR_END_PX = 40;

export class Log {
  #views = new Map();
  #days = new Map();
  #filled = false;
  #following = true;
  #top = 0;
  #width = 0;

  constructor(key, pane, actions) {
    this.key = key;
    this.actions = actions;
    this.node = part("log", pane);
    this.focus = new Focus(this.node);
    this.latest = part("latest", pane);
    this.latest.onclick = () => {
      this.toEnd();
      this.focus.toPlay();
    };
    this.node.onscroll = () => this.#noteScroll();
    new ResizeObserver(() => this.#following && this.toEnd()).observe(this.node);
  }

  /** `chat.messages` are those that `viewer` sees. Any other is taken away. */
  update(chat, players, viewer) {
    const focused = this.focus.held();
    const viewOf = (message) => this.#views.get(message.position) ?? this.#view(chat, message, players);
    const views = chat.messages.map(viewOf);
    this.#views = new Map(chat.messages.map((message, index) => [message.position, views[index]]));
    const edited = views.map((view, index) => view.update(chat.messages[index], viewer)).includes(true);
    const changed = this.#arrange(views) || edited;
    const left = this.#filled ? undefined : recall(`scroll ${this.key}`);
    this.#filled = true;
    if (left !== undefined) {
      this.node.scrollTop = left;
      this.#setFollowing(false);
    } else if (this.#following && changed) {
      this.toEnd();
    }
    if (changed) this.focus.afterChange(focused, this.#following);
  }

  toEnd() {
    this.node.scrollTop = this.node.scrollHeight;
    this.#setFollowing(true);
  }

  point(id) {
    const node = [...this.#views.values()].find((view) => view.id === id)?.node;
    if (!node) return this.toEnd();
    this.node.scrollTop = node.offsetTop - NEAR_END_PX;
    this.#setFollowing(this.#isAtEnd());
    node.animate({ opacity: [1, 0.35, 1] }, 700);
  }

  #view(chat, message, players) {
    const player = (user) => players.find((candidate) => candidate.user === user);
    const sender = chat.kind === "group" && player(message.sender);
    const quoted = message.reply_to && chat.messages.find((other) => other.id === message.reply_to);
    return new MessageView(chat, message, this.actions, { sender, quoted, receiver: player(message.only_for) });
  }

  /** Moves no node that stays, since that would drop its focus. Returns whether any came or went. */
  #arrange(views) {
    const nodes = new Set(views.flatMap((view) => [this.#day(view.day), view.node]));
    const gone = [...this.node.children].filter((node) => !nodes.has(node));
    for (const node of gone) node.remove();
    const kept = this.node.childElementCount;
    let next = this.node.firstElementChild;
    for (const node of nodes) {
      if (node === next) next = next.nextElementSibling;
      else this.node.insertBefore(node, next);
    }
    return gone.length > 0 || nodes.size > kept;
  }

  #day(name) {
    if (!this.#days.has(name)) this.#days.set(name, element("p", { class: "day" }, name));
    return this.#days.get(name);
  }

  #noteScroll() {
    // Only a move upwards lets go of the end: the list may also have grown since it was scrolled there.
    // Turning the phone rewraps every line, which moves it too.
    const movedUp = this.node.scrollTop < this.#top && this.node.clientWidth === this.#width;
    this.#setFollowing(this.#isAtEnd() || (this.#following && !movedUp));
  }

  #isAtEnd() {
    return this.node.scrollHeight - this.node.scrollTop - this.node.clientHeight < NEAR_END_PX;
  }

  #setFollowing(following) {
    this.#top = this.node.scrollTop;
    this.#width = this.node.clientWidth;
    this.#following = this.latest.hidden = following;
    remember(`scroll ${this.key}`, following ? undefined : this.#top);
  }
}
