// The keyboard in a list of messages. Focus follows play, and only the arrow keys reach the messages before it.

const CONTROLS = "button:enabled, a, [tabindex]";
const MOVES = "[data-callback]:enabled";
const STEPS = { ArrowUp: -1, ArrowDown: 1 };

export class Focus {
  #inPlay;

  constructor(log) {
    this.log = log;
    log.addEventListener("focusin", () => this.#setTabStops());
    log.addEventListener("focusout", (event) => this.#setTabStops(event.relatedTarget));
    log.addEventListener("keydown", (event) => this.#step(event));
  }

  /** The focused control and its place, to be given to `afterChange`. */
  held() {
    const control = document.activeElement;
    if (!this.log.contains(control)) return undefined;
    const box = control.closest(".keyboard, .bubble");
    return { control, box, place: controlsOf(box).indexOf(control) };
  }

  afterChange(held, following) {
    const before = this.#inPlay;
    this.#inPlay = this.#messages().findLast((message) => message.querySelector(MOVES));
    if (held && following && this.#inPlay !== before) this.toPlay();
    else if (held && !held.control.isConnected) this.#replace(held);
    this.#setTabStops();
  }

  toPlay() {
    (this.#inPlay?.querySelector(MOVES) ?? this.log).focus({ preventScroll: true });
  }

  #replace({ control, box, place }) {
    const controls = box?.isConnected ? controlsOf(box) : [];
    const twin = controls.find((other) => other.textContent === control.textContent);
    const heir = twin ?? controls[place] ?? controls.at(-1);
    if (heir) heir.focus({ preventScroll: true });
    else this.toPlay();
  }

  #setTabStops(focused = document.activeElement) {
    let reached = !this.#inPlay;
    for (const message of this.#messages()) {
      reached ||= message === this.#inPlay;
      const tabIndex = reached || message.contains(focused) ? 0 : -1;
      for (const control of controlsOf(message)) control.tabIndex = tabIndex;
    }
  }

  #step(event) {
    const current = event.target.closest(".message");
    if (!current || !(event.key in STEPS)) return;
    const messages = this.#messages().filter((message) => message.querySelector(CONTROLS));
    const next = messages[messages.indexOf(current) + STEPS[event.key]];
    if (!next) return;
    event.preventDefault();
    (next.querySelector(MOVES) ?? next.querySelector(CONTROLS)).focus();
  }

  #messages() {
    return [...this.log.querySelectorAll(".message")];
  }
}

function controlsOf(node) {
  return [...(node?.querySelectorAll(CONTROLS) ?? [])];
}
