"""Wording that no game owns."""
