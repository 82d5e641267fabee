"""Finds a message's table, loads it, applies the message and commits."""
