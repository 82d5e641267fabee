"""Stores, senders, deck files, settings and the local stand-ins."""
