"""The command line and the MCP server, both derived from the verbs."""
