// One message: its bubble and its buttons. An edit changes it in place.

import { avatar, counted, element, icon, tint } from "./dom.js";
import { plainText, render } from "./markup.js";
import { recall, remember } from "./memory.js";
import { showPhoto } from "./popups.js";
import { formatted } from "./times.js";

const BOT_FACE = { class: "avatar", src: "/icon.svg", alt: "" };

export class MessageView {
  #drawn = {};

  /** `actions` are those of the chat. `sender`, `quoted` and `receiver` are given where they should be shown. */
  constructor(chat, message, actions, { sender, quoted, receiver }) {
    this.chatKey = chat.key;
    this.isSms = chat.kind === "phone";
    this.id = message.id;
    this.position = message.position;
    this.day = formatted(message.at, "wd");
    this.actions = actions;
    this.text = element("div", { class: "text", "data-testid": "text" });
    this.meta = element("div", { class: "meta" });
    this.keyboard = element("div", { class: "keyboard" });
    const bubble = element(
      "div",
      { class: "bubble" },
      chat.kind === "group" && byline(sender, receiver),
      quoted && element("div", { class: "quoted", "data-testid": "reply" }, plainText(quoted.nodes, "░░░")),
      message.photo && photo(message.photo, `open ${chat.key} ${message.position} photo`),
      message.document && download(message.document),
      this.text,
      this.meta,
    );
    const from = message.automatic ? "carrier" : message.from_bot ? "bot" : "player";
    const attributes = {
      class: "message",
      "data-testid": "message",
      "data-id": message.id,
      "data-from": from,
      "data-silent": Boolean(message.silent),
      "data-only-for": receiver?.key,
    };
    const face = chat.kind === "group" && (sender ? avatar(sender) : element("img", BOT_FACE));
    this.node = element("article", attributes, face, bubble, this.keyboard);
  }

  /** Returns whether anything changed. */
  update(message, viewer) {
    this.node.classList.toggle("own", !message.from_bot && message.sender === viewer);
    const edits = String(message.edits ?? 0);
    if (this.node.dataset.edits === edits) return false;
    this.node.dataset.edits = edits;
    this.#redraw("text", message.nodes, () => render(message.nodes, this.#scope()));
    this.#redraw("keyboard", message.buttons, () => (message.buttons ?? []).map((row) => this.#row(row)));
    this.meta.replaceChildren(...footnotes(message));
    return true;
  }

  #redraw(name, source, build) {
    const drawn = JSON.stringify(source ?? []);
    if (this.#drawn[name] === drawn) return;
    this.#drawn[name] = drawn;
    this[name].replaceChildren(...build());
  }

  #scope() {
    const uses = new Map();
    return {
      ...this.actions,
      literal: this.isSms,
      isOpen: (key) => recall(key, false),
      setOpen: remember,
      keyFor: (name) => {
        uses.set(name, (uses.get(name) ?? 0) + 1);
        return `open ${this.chatKey} ${this.position} ${uses.get(name)} ${name}`;
      },
    };
  }

  #row(buttons) {
    return element("div", { class: "row" }, ...buttons.map((button) => this.#button(button)));
  }

  #button({ text, style, url, callback_data: data, copy_text: copy, disabled }) {
    const does = { "data-url": url, "data-callback": data, "data-copy": copy?.text };
    const label = element("span", { dir: "auto", "data-testid": "label" }, text);
    const mark = url ? icon("up") : copy && icon("copy");
    const node = element("button", { "data-testid": "button", "data-style": style, ...does }, label, mark);
    if (disabled) node.disabled = true;
    else if (url) node.onclick = () => this.actions.follow(url);
    else if (data) node.onclick = () => this.actions.tap(this.position, data, node);
    else if (copy) node.onclick = () => this.actions.copy(copy.text);
    else node.disabled = true;
    return node;
  }
}

function byline(sender, receiver) {
  if (sender) return element("div", { class: `sender ${tint(sender)}`, "data-testid": "sender" }, sender.name);
  if (!receiver) return element("div", { class: "sender tint-group" }, "Could Be Worse");
  const words = ["Only ", element("bdi", {}, receiver.name), " sees this"];
  return element("div", { class: "sender tint-group", "data-testid": "only-for" }, icon("eye"), ...words);
}

function footnotes({ at, edits, segments, automatic, silent }) {
  return [
    silent && element("span", { "data-testid": "silent", title: "It arrived without a sound" }, "silent"),
    automatic && element("span", {}, "from the carrier"),
    segments && element("span", { "data-testid": "segments" }, counted(segments, "segment")),
    edits && element("span", {}, "edited"),
    element("span", {}, formatted(at, "t")),
  ].filter(Boolean);
}

function photo({ url, width, height, spoiler }, key) {
  // With its size known, a picture that loads late moves nothing.
  const image = element("img", { src: url, width, height, alt: "A picture from the bot", "data-testid": "photo" });
  const node = element("button", { class: "photo", "data-testid": "photo-frame" }, image);
  const covered = () => spoiler && !recall(key, false);
  const show = () => {
    node.dataset.revealed = !covered();
    node.title = covered() ? "Reveal the picture" : "Enlarge";
  };
  node.onclick = () => {
    if (!covered()) return showPhoto(url);
    remember(key, true);
    show();
  };
  show();
  return node;
}

function download({ url, name, bytes }) {
  const size = bytes < 1024 ? counted(bytes, "byte") : `${Math.round(bytes / 1024).toLocaleString()} KB`;
  return element(
    "a",
    { class: "document", "data-testid": "document", href: url, download: name },
    element("span", { class: "avatar" }, icon("down")),
    element("span", {}, element("b", {}, name), element("small", {}, size)),
  );
}
