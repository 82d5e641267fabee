// Small builders. A string child always becomes a text node, so nobody's words are ever parsed.

const TINTS = 8;

export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node[name] = value;
    else if (value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.filter(Boolean));
  return node;
}

/** Unlike a real button, it can wrap in the middle of a line of text. */
export function inlineButton(attributes, act, ...children) {
  const press = (event) => {
    event.preventDefault();
    event.stopPropagation();
    act();
  };
  const onkeydown = (event) => {
    if (event.key === "Enter" || event.key === " ") press(event);
  };
  return element("span", { role: "button", tabindex: 0, onclick: press, onkeydown, ...attributes }, ...children);
}

export function part(testId, root = document) {
  return root.querySelector(`[data-testid="${testId}"]`);
}

/** Leaves an unchanged node alone, which keeps a selection and spares a screen reader. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export function icon(name) {
  const { namespaceURI } = document.querySelector(".icons");
  const svg = document.createElementNS(namespaceURI, "svg");
  svg.appendChild(document.createElementNS(namespaceURI, "use")).setAttribute("href", `#${name}`);
  return svg;
}

export function tint(chat) {
  return chat.kind === "private" ? `tint-${chat.user % TINTS}` : `tint-${chat.kind}`;
}

export function avatar(chat) {
  const face = chat.kind === "private" ? initial(chat.name) : icon(chat.kind === "group" ? "people" : "phone");
  return element("span", { class: `avatar ${tint(chat)}`, "aria-hidden": true }, face);
}

function initial(name) {
  const [first] = new Intl.Segmenter().segment(name);
  return first.segment.toUpperCase();
}

export function counted(number, noun) {
  return `${number.toLocaleString()} ${noun}${number === 1 ? "" : "s"}`;
}
