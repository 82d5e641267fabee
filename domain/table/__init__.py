"""The table that runs a game: seats, host, settings and deadlines."""
