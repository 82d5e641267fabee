"""Pain Trail's pictures."""
