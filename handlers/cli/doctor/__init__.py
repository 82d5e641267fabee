"""`doctor`: checks each part that the bot needs, and says how to mend it. It leaves everything as it was."""
