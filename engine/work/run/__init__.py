"""A run: its projects, policy, lead and events."""
