class DeployError(Exception):
    """One line that says what is wrong and how to mend it, and never shows a secret."""
