"""A worktree's change as a value: what it holds, what stops it, and how it is committed."""
