"""What each command does at a table."""
