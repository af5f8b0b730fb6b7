"""Manage runs. A run holds one project's members, tasks and frozen policy."""
