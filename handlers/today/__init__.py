"""The day's puzzle: a run in private, a board in a group, and a daily reminder."""
