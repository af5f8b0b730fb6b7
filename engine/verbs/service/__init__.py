"""Have the system keep the autopilot running."""
