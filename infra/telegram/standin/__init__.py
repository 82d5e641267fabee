"""A strict Telegram: the Bot API on one side, and people who type and tap on the other."""
