"""A team around the agent in this pane."""
