// Starts the page, and wires the controls above the chats.

import { App } from "./app.js";
import { post, watch } from "./connection.js";
import { part, setText } from "./dom.js";
import { openMemory } from "./memory.js";
import { askForPlayer, toast } from "./popups.js";
import { formatted, setNow } from "./times.js";

let app;

function wireControls() {
  const complain = (refusal) => toast(refusal.message);
  const showNew = ({ chat }) => app.showOnceAdded(chat);
  for (const button of document.querySelectorAll("[data-command]")) {
    button.onclick = () => app.show(app.player).actions.say(button.dataset.command);
  }
  for (const button of document.querySelectorAll("[data-seconds]")) {
    button.onclick = () => post("advance", { seconds: Number(button.dataset.seconds) }).catch(complain);
  }
  part("add-player").onclick = () => askForPlayer((name) => post("add-player", { name }).then(showNew));
  part("add-phone").onclick = () => post("add-phone").then(showNew, complain);
}

watch((state, isCurrent) => {
  if (!app) {
    openMemory(state.run);
    app = new App();
    wireControls();
  } else if (state.run !== app.state.run) {
    location.reload();
    return;
  }
  setNow(state.now);
  setText(part("clock"), formatted(state.now, "wdt"));
  part("clock").dataset.unix = Math.floor(state.now);
  app.update(state, isCurrent);
});
