"""Tasks, their dependencies, and the plans that they come from."""
