"""The autopilot: it takes a plan to closed tasks, through verbs alone."""
