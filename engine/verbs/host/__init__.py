"""Manage other machines that run Rostra, reached through your own ssh or another command."""
