"""The autopilot, which takes a plan to closed tasks by calling verbs and nothing else."""
