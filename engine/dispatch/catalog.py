"""Find verbs by name. Only the verb that is asked for is imported."""

import os
from collections.abc import Mapping
from importlib import import_module
from typing import Any

from rostra.engine import verbs
from rostra.engine.declaration.verb import CallContext, Outcome, Verb
from rostra.engine.errors import Usage


def modules_by_word(group: str = "") -> dict[str, str]:
    """Map each word that can follow `group` to its file's stem. `default` is the group's own verb."""
    folder = os.path.join(verbs.__path__[0], group)
    stems = sorted(name.removesuffix(".py") for name in os.listdir(folder) if name[0] not in "_.")
    return {stem.rstrip("_"): stem for stem in stems}


def is_group(word: str) -> bool:
    return word.isalpha() and os.path.isdir(os.path.join(verbs.__path__[0], word))


def group_help(group: str) -> str:
    return import_module(f"{verbs.__name__}.{group}").__doc__ or ""


def verb_names() -> list[str]:
    found = []
    for word in modules_by_word():
        found += (
            [f"{word} {each}".removesuffix(" default") for each in modules_by_word(word)] if is_group(word) else [word]
        )
    return sorted(found)


def load(name: str) -> Verb:
    first, _, rest = name.partition(" ")
    group, word = (first, rest or "default") if is_group(first) else ("", name)
    if (stem := modules_by_word(group).get(word)) is None:
        raise Usage("unknown_verb", f"There is no verb `{name}`. See `rostra --help`.")
    verb: Verb = import_module(".".join(filter(None, [verbs.__name__, group, stem]))).verb
    return verb


def load_all() -> list[Verb]:
    return [load(name) for name in verb_names()]


def execute(ctx: CallContext, name: str, arguments: Mapping[str, Any], operation_id: str | None) -> Outcome:
    """Execute a verb for another verb, which lies below `invoke` and cannot import it."""
    from rostra.engine.dispatch.invoke import invoke

    return invoke(ctx, name, arguments, execute=True, operation_id=operation_id)
