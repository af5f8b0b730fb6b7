"""Parse and run one command line, in the caller or in a fork of the warm process."""

import io
import os
import sys
from contextlib import suppress

import click
from click.shell_completion import shell_complete

from rostra.cli import output
from rostra.cli.commands import COMPLETE_VARIABLE, Root
from rostra.engine.context.identity import TOKEN_VARIABLE
from rostra.engine.dispatch.receipts import of_error


def _parse(words: list[str]) -> int:
    # The token is taken out, so that no program that we start inherits it.
    shared, root = {"token": os.environ.pop(TOKEN_VARIABLE, None)}, Root()
    if instruction := os.environ.pop(COMPLETE_VARIABLE, None):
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
        # If it was the output that failed, this raises again, for `run` to report.
        sys.stdout.flush()
        return output.print_failure(of_error("rostra.error.v1", error), as_json=as_json)


def run(words: list[str]) -> int:
    """Run a command, and return its exit code."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        code = _parse(words)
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
    return code
