"""How each game is read, worded and drawn."""
