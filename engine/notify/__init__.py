"""Notifications for a user who is not looking at Rostra."""
