"""Deck files: the built-in decks, and reading and writing the files that groups upload."""
