"""Strict local stand-ins for Telegram and Twilio, for the playground, the tests and the simulations."""
