"""The Claude Code backend."""

from rostra.engine.backends.claude.agent import Claude

backend = Claude()
