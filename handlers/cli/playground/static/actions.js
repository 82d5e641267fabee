// What can be done in a chat. In the group it is done by whoever is being played; elsewhere by the chat's owner.

import { post } from "./connection.js";
import { follow } from "./links.js";

export function actionsFor(pane, app) {
  const { key: chat, kind } = pane.chat;
  const actor = () => (kind === "group" ? app.player : chat);
  const attempt = (action, fields) => {
    app.controls.fold();
    return post(action, fields).catch((refusal) => pane.toast(refusal.message));
  };

  return {
    /** Like `upload`, resolves to something falsy if it was refused. */
    say(text) {
      pane.log.toEnd();
      if (kind === "phone") return attempt("text", { phone: chat, text });
      return attempt("say", { chat, player: actor(), text });
    },

    upload(file, caption) {
      const limit = app.state.max_file_bytes;
      if (file.size > limit) return pane.toast(`The file is over ${limit / 2 ** 20} MB.`);
      pane.log.toEnd();
      return attempt("upload", base64(file).then((content) => ({ player: chat, name: file.name, content, caption })));
    },

    async tap(position, data, button) {
      const player = actor();
      button.classList.add("waiting");
      const reply = await attempt("tap", { chat, player, position, data });
      if (reply) app.answers.expect(reply.tap, { pane, player, button });
      else button.classList.remove("waiting");
    },

    follow(url) {
      follow(url, actor(), pane, app);
    },

    playAs(user) {
      const player = app.players.find((candidate) => candidate.user === user);
      if (!player) return;
      app.playAs(player.key);
      pane.toast(`Playing as ${player.name}`);
    },

    copy(text) {
      navigator.clipboard.writeText(text).then(() => pane.toast(`Copied:\n${text}`), () => pane.toast(text));
    },
  };
}

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(";base64,")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} can’t be read.`));
    reader.readAsDataURL(file);
  });
}
