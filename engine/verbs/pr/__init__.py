"""Open, follow and merge pull requests."""
