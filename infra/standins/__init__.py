"""What the playground's stand-ins for Telegram and Twilio share."""
