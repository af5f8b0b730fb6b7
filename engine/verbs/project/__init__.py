"""The projects of a run."""
