"""Worst Case."""
