"""Deliver prompts to members: queue them, type them safely, and prove that they arrived."""
