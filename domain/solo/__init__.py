"""Solo: one trail, three lives, and 25 cards to win."""
