"""The ways in: messages become actions, and views become words and buttons."""
