"""Cards, games and the table that runs them. Pure: no I/O, clock, global randomness or chat wording."""
