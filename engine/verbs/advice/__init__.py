"""Quiet what the brain advises."""
