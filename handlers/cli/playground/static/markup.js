// Turns the stand-in's parsed nodes into DOM. `scope` says what a tap does, and remembers what was opened.

import { element, inlineButton } from "./dom.js";
import { formatted } from "./times.js";

const STYLES = new Set(["b", "i", "u", "s"]);
const BLOCKS = new Set(["blockquote", "pre"]);
const MENTION = /^tg:\/\/user\?id=(\d+)$/;
// One group, so that splitting leaves the commands and links at the odd positions.
const TAPPABLE = /((?<![\p{L}\p{N}_/<>])\/[a-z]\w{0,63}(?:@\w+)?(?![\w/])|\b(?:https?:\/\/|t\.me\/)\S*[\w/=-])/iu;

export function render(nodes, scope) {
  return nodes.flatMap((node, position) => {
    if (typeof node !== "string") return tagged(node, scope);
    // A block ends its own line, so the line break after it would show as a blank one.
    return words(BLOCKS.has(nodes[position - 1]?.tag) ? node.replace(/^\n/, "") : node, scope);
  });
}

export function plainText(nodes, spoiler) {
  const textOf = (node) => (spoiler && node.tag === "tg-spoiler" ? spoiler : plainText(node.children, spoiler));
  return nodes.map((node) => (typeof node === "string" ? node : textOf(node))).join("");
}

function words(text, scope) {
  if (scope.literal) return text;
  return text.split(TAPPABLE).map((piece, position) => {
    if (position % 2 === 0) return piece;
    if (!piece.startsWith("/")) return link(piece, [piece], scope);
    return inlineButton({ class: "link", "data-testid": "command" }, () => scope.say(piece), piece);
  });
}

function tagged(node, scope) {
  const { tag, attributes, children } = node;
  if (STYLES.has(tag)) return element(tag, {}, ...render(children, scope));
  if (tag === "code" || tag === "pre") return element(tag, {}, plainText(children));
  if (tag === "a") return link(attributes.href ?? "", render(children, { ...scope, literal: true }), scope);
  if (tag === "tg-spoiler") return spoiler(node, scope);
  if (tag === "blockquote") return quote(node, scope);
  if (tag === "tg-time") return time(node);
  return render(children, scope);
}

function link(url, label, scope) {
  const user = MENTION.exec(url)?.[1];
  if (user) {
    const attributes = { class: "link mention", "data-testid": "mention", title: "Play as this player" };
    return inlineButton(attributes, () => scope.playAs(Number(user)), ...label);
  }
  const attributes = { class: "link", role: "link", "data-testid": "link", "data-url": url, title: url };
  return inlineButton(attributes, () => scope.follow(url), ...label);
}

function spoiler({ children }, scope) {
  // The text is part of the key, so that a new secret edited into the same place is covered again.
  const key = scope.keyFor(`spoiler ${plainText(children)}`);
  const covered = () => !scope.isOpen(key);
  const content = element("span", {}, ...render(children, scope));
  const node = element("span", { class: "spoiler", "data-testid": "spoiler", "data-revealed": !covered() }, content);
  if (!covered()) return node;
  const cover = inlineButton({ "aria-label": "Reveal the spoiler" }, () => {
    scope.setOpen(key, true);
    node.dataset.revealed = true;
    cover.closest(".log").focus({ preventScroll: true });
    cover.replaceWith(node);
  }, node);
  return cover;
}

function quote({ attributes, children }, scope) {
  const content = element("div", {}, ...render(children, scope));
  if (!("expandable" in attributes)) return element("blockquote", { "data-testid": "quote" }, content);
  const key = scope.keyFor("quote");
  const toggle = element("button", { "data-testid": "quote-toggle", "aria-label": "Show the whole quote" });
  const node = element("blockquote", { class: "expandable", "data-testid": "quote" }, content, toggle);
  const show = (open) => {
    scope.setOpen(key, open);
    toggle.setAttribute("aria-expanded", open);
    node.dataset.expanded = open;
  };
  node.onclick = () => show(!scope.isOpen(key));
  show(scope.isOpen(key));
  return node;
}

function time({ attributes: { unix, format }, children }) {
  if (Number.isNaN(new Date(unix * 1000).getTime())) return plainText(children);
  const attributes = { "data-testid": "time", "data-unix": unix, "data-format": format, title: formatted(unix, "wDt") };
  return element("time", attributes, format ? formatted(unix, format) : plainText(children));
}
