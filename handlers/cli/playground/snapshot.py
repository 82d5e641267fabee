"""Everything the page shows, as JSON."""

from functools import lru_cache
from io import BytesIO

from handlers.cli.playground.actions import MAX_FILE_BYTES
from handlers.cli.playground.world import GROUP, Json, World
from infra.languages import shipped
from infra.telegram.standin.checks import photo_size
from infra.telegram.standin.markup import Node
from infra.telegram.standin.model import Message

_ANSWERS_SHOWN = 50


def snapshot(world: World) -> Json:
    with world.lock:
        # Read first: if no lane is busy now, the chats below hold all that the handlers sent.
        busy = world.courier.busy_lanes()
        with world.telegram.lock, world.twilio.lock:
            return {
                "run": world.run,
                "now": world.clock.now(),
                "bot": world.telegram.username,
                "busy": busy,
                "chats": [
                    _group(world),
                    *(_private_chat(world, key) for key in world.players),
                    *(_phone(world, key) for key in world.phones),
                ],
                "answers": [_answer(answer) for answer in world.telegram.answers[-_ANSWERS_SHOWN:]],
                "problems": [problem._asdict() for problem in world.courier.problems()],
                "segments": world.twilio.segments_sent(),
                "max_file_bytes": MAX_FILE_BYTES,
                "languages": shipped(),
                "ephemeral": world.telegram.supports_ephemeral,
            }


def _group(world: World) -> Json:
    return {"key": GROUP, "kind": "group", "name": world.group.title, "messages": _messages(world, GROUP)}


def _private_chat(world: World, key: str) -> Json:
    player = world.players[key]
    return {
        "key": key,
        "kind": "private",
        "name": player.name,
        "user": player.id,
        "admin": player.id in world.group.admins,
        "language": player.language,
        "started": player.started,
        "messages": _messages(world, key),
    }


def _phone(world: World, key: str) -> Json:
    number = world.phones[key]
    return {
        "key": key,
        "kind": "phone",
        "name": key.replace("-", " ").title(),
        "number": number,
        "segments": world.twilio.segments_sent(number),
        "messages": [
            {
                "position": position,
                "from_bot": text.outbound,
                "at": text.at,
                "nodes": [text.body],
                "segments": text.segments,
                "automatic": text.automatic,
            }
            for position, text in enumerate(world.twilio.texts(number), 1)
        ],
    }


def _messages(world: World, chat: str) -> list[Json]:
    return [_message(chat, message) for message in world.messages(chat)]


def _message(chat: str, message: Message) -> Json:
    return {
        "position": message.position,
        "id": message.id,
        "only_for": message.only_for,
        "silent": message.silent,
        "from_bot": message.sender is None,
        "sender": message.sender and message.sender.id,
        "at": message.date,
        "nodes": [_node(node) for node in message.nodes],
        "buttons": message.buttons,
        "edits": message.edits,
        "reply_to": message.reply_to,
        **_attachment(chat, message),
    }


def _attachment(chat: str, message: Message) -> Json:
    if message.file is None:
        return {}
    url = f"/files/{chat}/{message.position}"
    if message.kind == "photo":
        width, height = _measured(message.file)
        return {"photo": {"url": url, "width": width, "height": height, "spoiler": message.spoiler}}
    return {"document": {"url": url, "name": message.file_name, "bytes": len(message.file)}}


@lru_cache(maxsize=256)
def _measured(photo: bytes) -> tuple[int, int]:
    """The stand-in measures only a PNG."""
    from PIL import Image

    try:
        return Image.open(BytesIO(photo)).size
    except OSError:
        return photo_size(photo)


def _node(node: Node) -> str | Json:
    if isinstance(node, str):
        return node
    return {"tag": node.tag, "attributes": node.attributes, "children": [_node(child) for child in node.children]}


def _answer(answer: Json) -> Json:
    return {
        "tap": str(answer["callback_query_id"]),
        "text": answer.get("text") or "",
        "alert": bool(answer.get("show_alert")),
        "url": answer.get("url"),
    }
