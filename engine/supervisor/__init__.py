"""The one background process per store."""
