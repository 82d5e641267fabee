"""Save, then send: messages are written with the move that caused them, and sent by whoever holds the lease."""
