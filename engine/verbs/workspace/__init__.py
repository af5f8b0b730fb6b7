"""Commit, compare, integrate and clean the work in worktrees."""
