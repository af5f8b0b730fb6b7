"""A member's attempt at a task, from its claim to its finish."""
