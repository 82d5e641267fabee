"""Telegram's client, errors and stand-in."""
