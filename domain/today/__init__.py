"""The day's puzzle: three cards to start and six to place, the same for everyone."""
