"""Pain Trail: place a misfortune among your own cards by its hidden rating."""
