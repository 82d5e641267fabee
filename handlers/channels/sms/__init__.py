"""Play by SMS."""
