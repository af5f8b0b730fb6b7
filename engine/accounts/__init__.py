"""The operator's logins and their capacity."""
