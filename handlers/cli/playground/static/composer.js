// The box that a chat is typed in. Whatever the server refuses goes back into it.

import { part } from "./dom.js";
import { recall, remember } from "./memory.js";

export class Composer {
  constructor(chat, pane, actions) {
    this.draftKey = `draft ${chat.key}`;
    this.form = pane.querySelector(".composer");
    this.input = part("input", pane);
    this.input.value = recall(this.draftKey, "");
    this.input.oninput = () => remember(this.draftKey, this.input.value);
    this.input.onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      this.form.requestSubmit();
    };
    this.form.onsubmit = (event) => {
      event.preventDefault();
      if (this.input.value.trim()) this.#send(actions.say);
    };
    if (chat.kind === "private") this.#offerUploads(pane, actions);
  }

  prompt(text) {
    if (this.input.placeholder === text) return;
    this.input.placeholder = text;
    this.input.setAttribute("aria-label", text);
  }

  #offerUploads(pane, actions) {
    const [button, picker] = [part("attach", pane), part("upload", pane)];
    button.hidden = false;
    button.onclick = () => picker.click();
    picker.onchange = () => {
      const [file] = picker.files;
      if (file) this.#send((caption) => actions.upload(file, caption));
      picker.value = "";
    };
  }

  async #send(deliver) {
    const text = this.input.value;
    this.#write("");
    if (!(await deliver(text))) this.#write(text + this.input.value);
  }

  #write(text) {
    this.input.value = text;
    remember(this.draftKey, text);
  }
}
