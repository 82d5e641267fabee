// A chat's scrolling list of messages. It follows new ones only while the reader is at its end.

import { element, part } from "./dom.js";
import { recall, remember } from "./memory.js";
import { MessageView } from "./message.js";
import { formatted } from "./times.js";

const NEAR_END_PX = 40;

export class Log {
  #views = new Map();
  #day = "";
  #filled = false;
  #following = true;
  #top = 0;

  constructor(key, pane, actions) {
    this.key = key;
    this.actions = actions;
    this.node = part("log", pane);
    this.latest = part("latest", pane);
    this.latest.onclick = () => this.toEnd();
    this.node.onscroll = () => this.#noteScroll();
    new ResizeObserver(() => this.#following && this.toEnd()).observe(this.node);
  }

  update(chat, players) {
    const changes = chat.messages.map((message) => {
      const view = this.#views.get(message.id) ?? this.#append(chat, message, players);
      return view.update(message);
    });
    const left = this.#filled ? undefined : recall(`scroll ${this.key}`);
    this.#filled = true;
    if (left !== undefined) {
      this.node.scrollTop = left;
      this.#setFollowing(false);
    } else if (this.#following && changes.includes(true)) {
      this.toEnd();
    }
  }

  toEnd() {
    this.node.scrollTop = this.node.scrollHeight;
    this.#setFollowing(true);
  }

  point(id) {
    const node = this.#views.get(id)?.node;
    if (!node) return this.toEnd();
    this.node.scrollTop = node.offsetTop - NEAR_END_PX;
    this.#setFollowing(this.#isAtEnd());
    node.animate({ opacity: [1, 0.35, 1] }, 700);
  }

  #append(chat, message, players) {
    const day = formatted(message.at, "wd");
    if (day !== this.#day) this.node.append(element("p", { class: "day" }, day));
    this.#day = day;
    const sender = chat.kind === "group" && players.find((player) => player.user === message.sender);
    const quoted = message.reply_to && chat.messages.find((other) => other.id === message.reply_to);
    const view = new MessageView(chat, message, this.actions, { sender, quoted });
    this.#views.set(message.id, view);
    this.node.append(view.node);
    return view;
  }

  #noteScroll() {
    // Only a move upwards lets go of the end: the list may also have grown since it was scrolled there.
    const movedUp = this.node.scrollTop < this.#top;
    this.#setFollowing(this.#isAtEnd() || (this.#following && !movedUp));
  }

  #isAtEnd() {
    return this.node.scrollHeight - this.node.scrollTop - this.node.clientHeight < NEAR_END_PX;
  }

  #setFollowing(following) {
    this.#top = this.node.scrollTop;
    this.#following = this.latest.hidden = following;
    remember(`scroll ${this.key}`, following ? undefined : this.#top);
  }
}
