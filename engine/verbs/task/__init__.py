"""Tasks and their dependencies."""
