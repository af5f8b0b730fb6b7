"""Your own logins, by label: which one is used, and how much each has left."""
