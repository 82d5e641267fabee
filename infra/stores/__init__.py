"""Where items are kept. A store knows keys, versions and timers, and nothing of what the bodies mean."""
