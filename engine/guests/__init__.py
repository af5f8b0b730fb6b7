"""Runs members and checks here for the Rostra of another machine. `hosts.messages` has what that may ask."""
