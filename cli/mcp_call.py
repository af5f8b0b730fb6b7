"""Run one tool call for the MCP server, in a process of its own with the caller's environment.

So each call runs the Rostra that is installed now, and a change goes on to its end even if the server is killed.
A server may be older than this file, so what it reads and prints may only grow.
"""

import gc
import json
import os
import sys


def main() -> None:
    gc.disable()
    from rostra.cli import json_fast_path, tools
    from rostra.engine.context.identity import TOKEN_VARIABLE

    gc.freeze()
    gc.enable()
    asked, token = json.load(sys.stdin), os.environ.pop(TOKEN_VARIABLE, None)
    receipt, exit_code = tools.call(token, asked["tool"], asked["arguments"], cwd=asked["cwd"], pid=asked["pid"])
    json_fast_path.print_json({"receipt": receipt, "exit_code": exit_code})


if __name__ == "__main__":
    main()
