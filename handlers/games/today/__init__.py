"""The day's puzzle, as its player reads it."""
