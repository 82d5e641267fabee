// Toasts and dialogs.

import { element, part } from "./dom.js";

const TOAST_MS = 2500;
const MS_PER_CHARACTER = 40;

/** Replaces the last toast in the same place. */
export function toast(text, place = document.querySelector(".page-toasts")) {
  const node = element("p", { class: "toast", "data-testid": "toast" }, text);
  place.replaceChildren(node);
  setTimeout(() => node.remove(), TOAST_MS + MS_PER_CHARACTER * text.length);
}

export function showAlert(text) {
  const dialog = part("alert");
  const words = part("alert-text");
  words.textContent = dialog.open ? `${words.textContent}\n\n${text}` : text;
  if (!dialog.open) dialog.showModal();
}

export function showPhoto(url) {
  const viewer = part("photo-viewer");
  viewer.querySelector("img").src = url;
  viewer.showModal();
}

/** The dialog stays open, with the reason, if `add` refuses the name. */
export function askForPlayer(add) {
  const dialog = part("player-dialog");
  const [name, error, confirm] = ["player-name", "player-error", "player-confirm"].map((id) => part(id));
  name.value = error.textContent = "";
  part("player-cancel").onclick = () => dialog.close();
  dialog.onsubmit = async (event) => {
    event.preventDefault();
    confirm.disabled = true;
    try {
      await add(name.value);
      dialog.close();
    } catch (refusal) {
      error.textContent = refusal.message;
    }
    confirm.disabled = false;
  };
  dialog.showModal();
}
