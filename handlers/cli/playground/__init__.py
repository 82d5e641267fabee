"""A chat app on loopback that plays against the real handlers through the stand-ins. It holds no game logic."""
