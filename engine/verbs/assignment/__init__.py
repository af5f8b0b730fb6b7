"""Inspect an assignment: one member's attempt at a task."""
