"""Prompts on their way to a member: the queue, the guard and the proof."""
