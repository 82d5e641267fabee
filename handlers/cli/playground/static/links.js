// Does with a t.me link what Telegram's app would. No link leaves the playground.

const TELEGRAM_LINK = /^(?:https?:\/\/)?t\.me\/([^?#]*)\??([^#]*)/i;

export function follow(url, player, from, app) {
  const [, path = "", query] = TELEGRAM_LINK.exec(url) ?? [];
  const [name, ...rest] = path.split("/").filter(Boolean);
  const parameters = new URLSearchParams(query);
  const { bot } = app.state;

  if (name === "c") {
    app.playAs(player);
    app.show("group").log.point(Number(rest.at(-1)));
  } else if (name?.toLowerCase() !== bot.toLowerCase()) {
    from.toast(`This link leads out of the playground: ${url}`);
  } else if (parameters.has("startgroup")) {
    app.playAs(player);
    app.show("group").actions.say(`/start@${bot} ${parameters.get("startgroup")}`);
  } else if (parameters.get("start")?.startsWith("j_") && from.chat.kind === "private") {
    forward(`/start ${parameters.get("start")}`, player, from, app);
  } else {
    const pane = app.show(player);
    if (parameters.has("start")) pane.actions.say(`/start ${parameters.get("start")}`);
  }
}

/** An invitation is for friends, so the next one who hasn't had it opens it. */
function forward(start, sender, from, app) {
  const hasOpened = ({ messages }) => messages.some(({ nodes }) => nodes[0] === start);
  const friend = app.players.find((chat) => chat.key !== sender && !hasOpened(chat));
  if (!friend) return from.toast("Every player has had this link.");
  const pane = app.show(friend.key);
  pane.toast(`Forwarded to ${friend.name}`);
  return pane.actions.say(start);
}
