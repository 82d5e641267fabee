"""The translators' tools: `python -m handlers.cli.translations`."""
