"""What the inner packages ask of the outside: a channel, and the services that are wired at start-up."""
