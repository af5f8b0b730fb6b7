"""Not a verb: only a running MCP server of release 0.1 loads this. See `system/old_mcp_servers.py`."""

from rostra.engine.system.old_mcp_servers import load_verb

verb = load_verb(__name__)
