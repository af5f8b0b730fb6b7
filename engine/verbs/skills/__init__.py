"""Skills that teach an agent to drive Rostra."""
