"""What every other package speaks in: a message, an answer, a button's data and what a channel can do."""
