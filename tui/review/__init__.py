"""The review of a diff, which the dash and the map share."""
