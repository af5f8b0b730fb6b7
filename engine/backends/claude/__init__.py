"""Claude Code."""

from rostra.engine.backends.claude.agent import Claude

backend = Claude()
