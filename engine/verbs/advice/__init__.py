"""Snooze the advice that `rostra brain` shows."""
