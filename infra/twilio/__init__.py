"""Twilio's client, alphabet, daily caps and stand-in."""
