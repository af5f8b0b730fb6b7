"""Manage tasks and their dependencies."""
