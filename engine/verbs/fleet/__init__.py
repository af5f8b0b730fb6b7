"""Build a team around the agent in this pane."""
