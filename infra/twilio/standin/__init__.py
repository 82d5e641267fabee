"""A strict Twilio: the REST API on one side, and people with phones on the other."""
