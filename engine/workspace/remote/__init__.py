"""Worktrees whose member runs on another machine, and checks that run there."""
