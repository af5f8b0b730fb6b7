"""The dash: the fleet, live."""
