// One message: its bubble and its buttons. An edit changes it in place.

import { counted, element, icon, tint } from "./dom.js";
import { plainText, render } from "./markup.js";
import { recall, remember } from "./memory.js";
import { showPhoto } from "./popups.js";
import { formatted } from "./times.js";

const FOCUSABLE = "button, a, [tabindex]";

export class MessageView {
  #drawn = {};

  /** `actions` are those of the chat. `sender` and `quoted` are given where they should be shown. */
  constructor(chat, message, actions, { sender, quoted }) {
    this.chatKey = chat.key;
    this.isSms = chat.kind === "phone";
    this.id = message.id;
    this.actions = actions;
    this.text = element("div", { class: "text", "data-testid": "text", dir: "auto" });
    this.meta = element("div", { class: "meta" });
    this.keyboard = element("div", { class: "keyboard" });
    const bubble = element(
      "div",
      { class: "bubble" },
      sender && element("div", { class: `sender ${tint(sender)}`, "data-testid": "sender" }, sender.name),
      quoted && element("div", { class: "quoted", "data-testid": "reply" }, plainText(quoted.nodes, "░░░")),
      message.photo && photo(message.photo),
      message.document && download(message.document),
      this.text,
      this.meta,
    );
    const from = message.automatic ? "carrier" : message.from_bot ? "bot" : "player";
    const attributes = { class: "message", "data-testid": "message", "data-id": message.id, "data-from": from };
    this.node = element("article", attributes, bubble, this.keyboard);
  }

  /** Returns whether anything changed. */
  update(message) {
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
    const container = this[name];
    const focused = document.activeElement;
    const position = [...container.querySelectorAll(FOCUSABLE)].indexOf(focused);
    container.replaceChildren(...build());
    if (position < 0) return;
    const controls = [...container.querySelectorAll(FOCUSABLE)];
    const twin = controls.find((control) => control.textContent === focused.textContent);
    (twin ?? controls[position] ?? controls.at(-1) ?? this.node.closest(".log")).focus({ preventScroll: true });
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
        return `open ${this.chatKey} ${this.id} ${uses.get(name)} ${name}`;
      },
    };
  }

  #row(buttons) {
    return element("div", { class: "row" }, ...buttons.map((button) => this.#button(button)));
  }

  #button({ text, style, url, callback_data: data, copy_text: copy, disabled }) {
    const attributes = { "data-testid": "button", "data-style": style, "data-url": url, "data-callback": data };
    const node = element("button", attributes, text, url && icon("up"));
    if (disabled) node.disabled = true;
    else if (url) node.onclick = () => this.actions.follow(url);
    else if (data) node.onclick = () => this.actions.tap(this.id, data, node);
    else if (copy) node.onclick = () => this.actions.copy(copy.text);
    else node.disabled = true;
    return node;
  }
}

function footnotes({ at, edits, segments, automatic }) {
  return [
    automatic && element("span", {}, "from the carrier"),
    segments && element("span", { "data-testid": "segments" }, counted(segments, "segment")),
    edits && element("span", {}, "edited"),
    element("span", {}, formatted(at, "t")),
  ].filter(Boolean);
}

function photo({ url, width, height }) {
  // With its size known, a picture that loads late moves nothing.
  const image = element("img", { src: url, width, height, alt: "A picture from the bot", "data-testid": "photo" });
  return element("button", { class: "photo", title: "Enlarge", onclick: () => showPhoto(url) }, image);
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
