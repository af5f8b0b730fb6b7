"""The backend for an agent that a `[backends.NAME]` table describes."""
