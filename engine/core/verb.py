"""Declare a verb."""

from rostra.engine.declaration.verb import ANYONE, OPERATOR, Nothing, Plan, Result, Target, Verb, mutation, query

__all__ = ["ANYONE", "OPERATOR", "Nothing", "Plan", "Result", "Target", "Verb", "mutation", "query"]
