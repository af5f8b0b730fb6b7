"""The program that the MCP server starts for each tool call. A server may be older than this file."""

import sys

from rostra.cli.main import main

if __name__ == "__main__":
    sys.argv[1:] = ["mcp-call"]
    main()
