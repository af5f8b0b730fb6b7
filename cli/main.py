"""The `rostra` program."""

import os
import sys

import click

from rostra.cli import output
from rostra.cli.commands import Root
from rostra.engine.core import identity


def main() -> None:
    # Taken out, so that no program that we start inherits it.
    token = os.environ.pop(identity.TOKEN_VARIABLE, None)
    words = sys.argv[1:]
    try:
        code = Root().main(words, "rostra", standalone_mode=False, obj={"token": token})
        sys.stdout.flush()
    except click.ClickException as error:
        options = words[: words.index("--")] if "--" in words else words
        code = output.usage_error(error, as_json=bool({"--json", "--ai"} & set(options)))
    except (click.Abort, KeyboardInterrupt):
        code = 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        code = 141
    sys.exit(code)
