"""Pain Trail."""
