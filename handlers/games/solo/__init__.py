"""A solo run."""
