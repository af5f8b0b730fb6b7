"""The `rostra` program."""

import gc
import io
import os
import sys
from contextlib import suppress

COMPLETE_VARIABLE = "_ROSTRA_COMPLETE"


def _run(words: list[str]) -> int:
    if outside := os.environ.get("ROSTRA_OUTSIDE"):
        from rostra.engine.system import outside_calls

        return outside_calls.forward(outside, words)
    if words == ["mcp"]:
        from rostra.engine.system import mcp_relay

        return mcp_relay.main()
    if words == ["active", "--json"] and "ROSTRA_TOKEN" not in os.environ:
        from rostra.engine.system import published_listing

        if receipt := published_listing.read_listing():
            sys.stdout.buffer.write(receipt)
            return 0
    if words[:1] == ["search"] and not {"ROSTRA_TOKEN", COMPLETE_VARIABLE} & os.environ.keys():
        from rostra.cli import search_fast_path

        if search_fast_path.print_hits(words[1:]):
            return 0
    # Imported here, so that Ctrl-C is quiet from the first moment.
    from rostra.cli import json_fast_path
    from rostra.engine.context import identity

    # Taken out, so that no program that we start inherits it.
    token = os.environ.pop(identity.TOKEN_VARIABLE, None)
    code = json_fast_path.run_simple_query(" ".join(words[:-1]), token) if words[-1:] == ["--json"] else None
    return _parse(words, token) if code is None else code


def _parse(words: list[str], token: str | None) -> int:
    import click

    from rostra.cli import output
    from rostra.cli.commands import Root
    from rostra.engine.dispatch.receipts import of_error

    shared, root = {"token": token}, Root()
    if instruction := os.environ.pop(COMPLETE_VARIABLE, None):
        from click.shell_completion import shell_complete

        return shell_complete(root, {"obj": shared}, "rostra", COMPLETE_VARIABLE, instruction)
    as_json = bool({"--json", "--ai"} & set(words[: words.index("--")] if "--" in words else words))
    try:
        # Not `root.main`, which has its own words for Ctrl-C and its own exit code for a closed pipe.
        with root.make_context("rostra", [*words[1:], "--help"] if words[:1] == ["help"] else words, obj=shared) as ctx:
            return int(root.invoke(ctx) or 0)
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.ClickException as error:
        return output.print_usage_error(error, as_json=as_json)
    except BrokenPipeError:
        raise
    except Exception as error:
        # If it was the output that failed, this raises again, for `main` to report.
        sys.stdout.flush()
        return output.print_failure(of_error("rostra.error.v1", error), as_json=as_json)


def main() -> None:
    # Imports make much and free little, so the collector would search them in vain, and again as we end.
    gc.set_threshold(50_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        code = _run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        code = 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        code = 141
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        message = f"error: The output could not be written: {error.strerror}. The command may have had its effect.\n"
        with suppress(OSError):
            os.write(2, message.encode())
        code = 7
    gc.freeze()
    sys.exit(code)
