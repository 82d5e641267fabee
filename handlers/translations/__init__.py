"""The translators' tools: `python -m handlers.translations`."""
