// Times in the reader's own zone and language, by the playground's clock. All are in Unix seconds.

import { setText } from "./dom.js";

// Each unit, its length, and the distance from which it is used.
const UNITS = [["day", 86400, 84600], ["hour", 3600, 3570], ["minute", 60, 60], ["second", 1, 0]];
const FORMAT_LETTERS = {
  w: { weekday: "short" },
  d: { day: "numeric", month: "short" },
  D: { day: "numeric", month: "long", year: "numeric" },
  t: { hour: "numeric", minute: "2-digit" },
  T: { hour: "numeric", minute: "2-digit", second: "2-digit" },
};

let now = 0;

export function setNow(unix) {
  now = unix;
  for (const node of document.querySelectorAll('time[data-format="r"]')) {
    setText(node, formatted(Number(node.dataset.unix), "r"));
  }
}

/** `format` is that of Telegram's tg-time. */
export function formatted(unix, format) {
  if (format === "r") return relative(unix - now);
  const options = Object.assign({}, ...[...format].map((letter) => FORMAT_LETTERS[letter]));
  return new Date(unix * 1000).toLocaleString(undefined, options);
}

function relative(seconds) {
  const [unit, length] = UNITS.find(([, , from]) => Math.abs(seconds) >= from);
  return new Intl.RelativeTimeFormat().format(Math.round(seconds / length), unit);
}
