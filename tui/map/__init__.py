"""The map: the task graph of the run, who is touching what, and review."""
