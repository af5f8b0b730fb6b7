"""Turn a verb's request into the equivalent shell command."""

import shlex
from collections.abc import Mapping
from typing import Any

from rostra.engine.declaration.verb import Verb


def command_words(
    verb: Verb, arguments: Mapping[str, Any], *, execute: bool, hide: bool = False
) -> tuple[list[str], str | None]:
    """Return the words after `rostra`, and the text for its stdin. With `hide`, placeholders replace private text."""
    options, positionals, stdin = [], [], None
    for field in verb.fields:
        value = arguments.get(field.name)
        if value is None or value == field.default:
            continue
        for each in value if field.many else [value]:
            text = f"{each:.15g}" if isinstance(each, float) else str(each)
            if hide and field.private:
                text = f"<{field.name}>"
            elif field.file:
                text, stdin = "-", each
            if field.positional:
                positionals.append(text)
            else:
                options += [field.flag] if field.type is bool else [field.flag, text]
    options += ["--execute"] if execute and verb.mutates else []
    if any(word.startswith("-") and word != "-" for word in positionals):
        return [*verb.name.split(), *options, "--", *positionals], stdin
    return [*verb.name.split(), *positionals, *options], stdin


def command_line(
    verb: Verb, arguments: Mapping[str, Any], *, execute: bool = True, hide: bool = False, host: str | None = None
) -> str:
    """Return the quoted shell command that makes this request."""
    argv, stdin = command_words(verb, arguments, execute=execute, hide=hide)
    line = shlex.join(["rostra", *(["--host", host] if host else []), *argv])
    return line if stdin is None else f"printf %s {shlex.quote(stdin)} | {line}"


def suggest_command(verb: Verb, arguments: Mapping[str, Any]) -> str:
    """Return a command for a person to complete: a required value that is not known yet is a placeholder."""
    placeholders = {field.name: field.metavar for field in verb.fields if field.required}
    return command_line(verb, placeholders | {name: value for name, value in arguments.items() if value is not None})
