"""Builds the Lambda package and talks to AWS for `make deploy`. None of this is in the package."""


class DeployError(Exception):
    """One line that says what is wrong and how to mend it, and never shows a secret."""
