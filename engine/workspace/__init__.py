"""Worktrees, and how their work is compared, combined and landed."""
