"""Creates, prepares, removes and restores worktrees."""
