"""Starts members, and writes their first prompts."""
