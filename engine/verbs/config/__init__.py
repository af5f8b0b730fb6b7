"""Check, show and change the settings."""
