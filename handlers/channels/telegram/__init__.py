"""Play on Telegram."""
