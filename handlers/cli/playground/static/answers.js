// Shows the bot's answer to each tap that was made on this page.

import { follow } from "./links.js";
import { showAlert } from "./popups.js";

export class Answers {
  #awaited = new Map();

  constructor(app) {
    this.app = app;
  }

  expect(tap, origin) {
    this.#awaited.set(tap, origin);
  }

  update(state, isCurrent) {
    for (const [tap, origin] of this.#awaited) {
      const answer = state.answers.find((candidate) => candidate.tap === tap);
      const neverComing = isCurrent && !state.busy.includes(origin.pane.chat.key);
      if (!answer && !neverComing) continue;
      this.#awaited.delete(tap);
      origin.button.classList.remove("waiting");
      if (answer) this.#show(answer, origin);
    }
  }

  #show({ text, alert, url }, { pane, player }) {
    if (url) follow(url, player, pane, this.app);
    if (text && alert) showAlert(text);
    else if (text) pane.toast(text);
  }
}
