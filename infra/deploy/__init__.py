"""Builds the Lambda package and talks to AWS for `make deploy`. None of this is in the package."""
