"""Runs, tasks, assignments and their worktrees."""
