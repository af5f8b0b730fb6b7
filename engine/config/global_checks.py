"""The checks of the global file that its schema cannot express."""

import re
from collections.abc import Iterator

from rostra.engine import backends
from rostra.engine.backends import preset_arguments
from rostra.engine.backends.described.mistakes import find_mistakes
from rostra.engine.config.schema import Config, Role
from rostra.engine.config.schema_errors import Key, KeyProblem

NAME = r"\w[\w.-]{0,39}"


def roles_by_key(config: Config) -> dict[Key, Role]:
    found: dict[Key, Role] = {("roles", name): role for name, role in config.roles.items()}
    for archetype, table in config.archetypes.items():
        found |= {("archetypes", archetype, "roles", name): role for name, role in table.roles.items()}
    return found


def find_problems(config: Config) -> Iterator[KeyProblem]:
    roles, known = roles_by_key(config), backends.names(config.backends)
    for key in [
        *roles,
        *((table, name) for table in ("backends", "presets", "clusters") for name in getattr(config, table)),
    ]:
        if not re.fullmatch(NAME, key[-1]) or key[-1] == "operator":
            yield KeyProblem(key, "needs a name of up to 40 letters, digits, `_`, `.` and `-`, other than `operator`")
    for key, role in roles.items():
        if unknown := [name for name in role.backends if name not in known]:
            yield KeyProblem((*key, "backends"), f"names `{unknown[0]}`, which is not one of {', '.join(known)}")
    for name, backend in config.backends.items():
        if name in backends.BUILT_IN:
            yield KeyProblem(("backends", name), "is built in. Give yours another name")
        for inner, words in find_mistakes(backend):
            yield KeyProblem(("backends", name, *inner), words)
    for name in config.presets:
        yield from find_preset_problems(config, name)
    if config.archetype is not None and config.archetype not in config.archetypes:
        yield unknown_archetype_problem(config, config.archetype)


def find_preset_problems(config: Config, name: str) -> Iterator[KeyProblem]:
    preset, key = config.presets[name], ("presets", name)
    if preset.backend not in (known := backends.names(config.backends)):
        yield KeyProblem((*key, "backend"), f"is `{preset.backend}`, which is not one of {', '.join(known)}")
    elif preset.effort or preset.args:
        backend = backends.load(preset.backend, config.backends)
        if preset.effort and not backend.takes_effort:
            yield KeyProblem((*key, "effort"), f"is set, but Rostra cannot give {backend.name} an effort")
        if refused := preset_arguments.find_refused(backend, preset.args):
            allowed = ", ".join(each.removesuffix("=*") for each in backend.preset_arguments) or "none"
            words = f"has `{refused[:80]}`, which is not known to leave permissions alone. Allowed: {allowed}"
            yield KeyProblem((*key, "args"), words)


def unknown_archetype_problem(config: Config, name: str) -> KeyProblem:
    there = ", ".join(config.archetypes) or "none"
    return KeyProblem(
        ("archetype",), f"is `{name}`, but the global config has no such [archetypes.NAME]. It has: {there}"
    )
