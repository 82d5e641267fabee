"""Worst Case's pictures."""
