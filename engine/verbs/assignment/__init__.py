"""One member's attempt at a task."""
