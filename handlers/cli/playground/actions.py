"""What the page may ask for. Each action checks all its fields before it changes anything."""

from collections.abc import Callable

from handlers.cli.playground.fields import Fields, Refused
from handlers.cli.playground.world import GROUP, Json, World
from infra.languages import shipped
from infra.telegram.standin.checks import MAX_CALLBACK_BYTES, MAX_CAPTION, MAX_TEXT
from infra.telegram.standin.model import User
from infra.twilio.gsm import MAX_BODY

# A few more than a table seats, so that a full table can be tried.
MAX_PLAYERS = 16
MAX_PHONES = 16
MAX_NAME = 64
MAX_FILE_NAME = 255
# Past the 20 MB that a bot may download, so that its refusal can be tried.
MAX_FILE_BYTES = 24 * 2**20
MAX_MESSAGE_ID = 2**31 - 1
MAX_ADVANCE_SECONDS = 31 * 24 * 3600


def _say(world: World, fields: Fields) -> Json:
    player, chat = _player_and_chat(world, fields)
    world.say(player, chat, fields.text("text", MAX_TEXT))
    return {}


def _tap(world: World, fields: Fields) -> Json:
    player, chat = _player_and_chat(world, fields)
    if "position" in fields:
        message = world.message(chat, fields.number("position", MAX_MESSAGE_ID))
    else:
        message = world.telegram.message(world.chat_id(chat), fields.number("message", MAX_MESSAGE_ID))
    if message is None or message.sender is not None or message.only_for not in (None, player.id):
        raise Refused(404, "The bot has no such message in that chat.")
    return {"tap": world.tap(player, chat, message, fields.text("data", MAX_CALLBACK_BYTES))}


def _upload(world: World, fields: Fields) -> Json:
    chat, name = fields.key("player", world.players), fields.text("name", MAX_FILE_NAME)
    caption, content = fields.text("caption", MAX_CAPTION, optional=True), fields.file("content")
    if len(content) > MAX_FILE_BYTES:
        raise Refused(413, f"The file is over {MAX_FILE_BYTES // 2**20} MB.")
    world.upload(chat, name, content, caption)
    return {}


def _text(world: World, fields: Fields) -> Json:
    world.text(fields.key("phone", world.phones), fields.text("text", MAX_BODY))
    return {}


def _add_player(world: World, fields: Fields) -> Json:
    name = " ".join(fields.text("name", MAX_NAME).split())
    if len(world.players) >= MAX_PLAYERS:
        raise Refused(409, f"The playground has room for {MAX_PLAYERS} players.")
    return {"chat": world.add_player(name)}


def _add_phone(world: World, fields: Fields) -> Json:
    if len(world.phones) >= MAX_PHONES:
        raise Refused(409, f"The playground has room for {MAX_PHONES} phones.")
    return {"chat": world.add_phone()}


def _advance(world: World, fields: Fields) -> Json:
    world.advance(fields.number("seconds", MAX_ADVANCE_SECONDS))
    return {}


def _set_language(world: World, fields: Fields) -> Json:
    """As in Telegram, the bot learns of it with the player's next message or tap."""
    player, code = fields.key("player", world.players), fields.key("language", shipped())
    world.players[player].language = code
    return {}


def _set_ephemeral(world: World, fields: Fields) -> Json:
    world.telegram.supports_ephemeral = fields.flag("supported")
    return {}


def _player_and_chat(world: World, fields: Fields) -> tuple[User, str]:
    player, chat = fields.key("player", world.players), fields.key("chat", {GROUP, *world.players})
    if chat not in (GROUP, player):
        raise Refused(403, "That is another player's private chat.")
    return world.players[player], chat


ACTIONS: dict[str, Callable[[World, Fields], Json]] = {
    "/api/say": _say,
    "/api/tap": _tap,
    "/api/upload": _upload,
    "/api/text": _text,
    "/api/add-player": _add_player,
    "/api/add-phone": _add_phone,
    "/api/advance": _advance,
    "/api/set-language": _set_language,
    "/api/set-ephemeral": _set_ephemeral,
}
