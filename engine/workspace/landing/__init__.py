"""The one way from a change to a branch: inspect, check, then land or propose."""
