"""The source of the built-in decks' ratings. It is not shipped."""
