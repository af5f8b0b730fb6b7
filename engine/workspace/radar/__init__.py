"""Predicts the conflicts between worktrees, and measures their changes."""
