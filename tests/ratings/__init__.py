"""The rating passes, and the build that turns them into the ratings of the built-in decks."""
