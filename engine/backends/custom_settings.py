"""The keys of a `[backends.NAME]` table in the config file."""

from typing import Annotated

from msgspec import Meta, Struct

Text = Annotated[str, Meta(pattern=r"^[^\x00]*$")]
"""For what reaches a path or a program's arguments."""


class CustomBackend(Struct, frozen=True, forbid_unknown_fields=True):
    """Any other agent. The patterns are regular expressions, in which `^` and `$` match at each line."""

    command: Annotated[tuple[Text, ...], Meta(min_length=1)]
    """The program and its arguments."""
    idle: str
    """Matches the editor's prompt at the start of the cursor's line. Anything after it is a draft."""
    busy: str | None = None
    """Matches the screen during a turn."""
    waiting: str | None = None
    """Matches the screen while a dialog needs a person."""
    limited: str | None = None
    """Matches the screen at a usage limit."""
    process: str | None = None
    """Matches the agent's command line; by default, it must run `command`."""
    model_flag: Text | None = None
    """The option that takes `--model`."""
    text_prefix: str = "Prompt: "
    """Put before a prompt that starts with `!` or `/`, or is `exit` or `quit`."""
