"""Worst Case: predict how the Victim ranks five scenarios."""
