"""Runs: one project's members, tasks and frozen policy."""
