"""`serve`: the real bot on this machine, through the same functions as on Lambda."""
