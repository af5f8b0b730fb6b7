"""Telling a person who is looking elsewhere."""
