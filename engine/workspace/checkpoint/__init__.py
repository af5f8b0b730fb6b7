"""The checkpoints of a worktree's files, and undo."""
