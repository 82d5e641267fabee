"""The usual way to write this bot: an `Application` initialised for each update, and a boto3 resource.

It makes one read and one write, and sends the messages that the real bot sent for the same move. They come in the
event, so it pays nothing for rules, wording or pictures: a picture's caption goes as a text.
"""

import asyncio
import json
import os

import boto3
from telegram import InlineKeyboardMarkup, Update
from telegram.ext import Application, MessageHandler, filters

names = [f"{os.environ['SSM_PREFIX']}/{name}" for name in ("TELEGRAM_BOT_TOKEN", "TELEGRAM_WEBHOOK_SECRET")]
token = boto3.client("ssm").get_parameters(Names=names, WithDecryption=True)["Parameters"][0]["Value"]
table = boto3.resource("dynamodb").Table(os.environ["TABLE_NAME"])
application = Application.builder().token(token).base_url(os.environ["TELEGRAM_API_URL"] + "/bot").updater(None).build()


async def on_move(update, context):
    game = table.get_item(Key={"pk": "baseline"}, ConsistentRead=True)["Item"]
    table.put_item(Item=game | {"version": game["version"] + 1, "move": update.message.text})
    for message in context.bot_data["messages"]:
        markup = InlineKeyboardMarkup.de_json(message["reply_markup"]) if message.get("reply_markup") else None
        fields = {"chat_id": message["chat_id"], "text": message["text"], "parse_mode": "HTML", "reply_markup": markup}
        if "message_id" in message:
            await context.bot.edit_message_text(message_id=message["message_id"], **fields)
        else:
            await context.bot.send_message(**fields)


application.add_handler(MessageHandler(filters.TEXT, on_move))


async def process(event):
    application.bot_data["messages"] = event["messages"]
    async with application:
        await application.process_update(Update.de_json(json.loads(event["body"]), application.bot))


def handle(event, context):
    asyncio.run(process(event))
    return {"statusCode": 200}
