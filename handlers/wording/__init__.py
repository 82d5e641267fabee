"""Every word that the bot says. It is made from views and public events, and never from a table's secrets."""
