"""Each way of reaching people: reading what they send, and formatting and sending what they get."""
