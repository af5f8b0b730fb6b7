"""The names that the manual offers to other programs, at their released paths. Nothing in the engine imports these."""
