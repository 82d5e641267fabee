"""The source of the built-in decks' ratings and family marks. It is not shipped."""
