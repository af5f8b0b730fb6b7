"""Runs `validate` on a commit, and remembers each verdict."""
