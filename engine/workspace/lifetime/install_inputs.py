"""Proposes `setup_inputs` for a `setup` that only installs dependencies. One that may build the project gets none."""

import re
from collections.abc import Callable, Collection
from pathlib import PurePosixPath

Read = Callable[[str], str]
_HARMLESS = re.compile(r"python[\d.]* -m venv \S+|uv venv|echo '\*' > \S+/\.gitignore")
_NODE = re.compile(r"(npm (ci|i|install)|(pnpm|yarn|bun)( i| install)?)( --[\w=-]+)*")
_PYTHON = re.compile(r"(uv sync|poetry install|(\S+/|uv |\S*python[\d.]* -m )?pip3? install)( [^;|`$]*)?")
_NODE_FILES = ("**/package.json", "package-lock.json", "npm-shrinkwrap.json", "pnpm-*.yaml", "yarn.lock", "bun.lock*")
_NODE_SETTINGS = (".npmrc", ".yarnrc*", ".yarn/**", ".pnpmfile.cjs", ".nvmrc", ".node-version", "patches/**")
_PYTHON_FILES = ("**/pyproject.toml", "uv.lock", "uv.toml", "poetry.lock", "setup.cfg", ".python-version")
_REQUIREMENTS = ("**/*requirements*.txt", "requirements/**", "constraints*.txt")
_OTHERS = {"cargo fetch": ("**/Cargo.toml", "Cargo.lock"), "go mod download": ("**/go.mod", "**/go.sum")}
KNOWN = (*_NODE_FILES, *_NODE_SETTINGS, *_PYTHON_FILES, *_REQUIREMENTS, "binding.gyp", "setup.py")
"""What package managers read. One of these may be added long after `setup_inputs` was written."""
_NODE_BUILDS = re.compile(r""""((pre|post)?install|prepare)"\s*:\s*"(?!(husky( install)?|patch-package)")|"file:""")
_PYTHON_BUILDS = re.compile(
    r"maturin|meson|scikit.build|[Cc]ython|ext-modules|setuptools.rust|\.hooks\.|^\s*build\s*=", re.M
)
_COPIES_PROJECT = re.compile(r"""--no-editable|(?<!-e )(?<!\S)['"]?(\.(?![\w-])|file:)""")


def propose_inputs(setup: str, files: Collection[str], read: Read) -> list[str]:
    """Return globs for those of the tracked `files` that decide what `setup` installs."""
    patterns = list[str]()
    for step in map(str.strip, setup.split("&&")):
        if (found := _list_patterns(step, files, read)) is None:
            return []
        patterns += found
    return [each for each in dict.fromkeys(patterns) if _select(files, each)]


def is_unlisted_build(setup: str, listed: Collection[str], files: Collection[str], read: Read) -> bool:
    """Return whether an install command also builds the project, though `listed` has no file for that."""
    steps = [step for step in map(str.strip, setup.split("&&")) if _NODE.fullmatch(step) or _PYTHON.fullmatch(step)]
    return set(listed) <= set(KNOWN) and any(_list_patterns(step, files, read) is None for step in steps)


def _select(files: Collection[str], pattern: str) -> list[str]:
    if pattern.endswith("/**"):
        return [name for name in files if name.startswith(pattern[:-2])]
    near = files if pattern.startswith("**/") else [name for name in files if name.count("/") == pattern.count("/")]
    return [name for name in near if PurePosixPath(name).match(pattern.removeprefix("**/"))]


def _list_patterns(step: str, files: Collection[str], read: Read) -> tuple[str, ...] | None:
    if _NODE.fullmatch(step):
        builds = "binding.gyp" in files or any(_NODE_BUILDS.search(read(n)) for n in _select(files, _NODE_FILES[0]))
        return None if builds else (*_NODE_FILES, *_NODE_SETTINGS)
    if _PYTHON.fullmatch(step):
        named = re.findall(r"-[rc] (\S+)", step)
        projects = "".join(map(read, _select(files, _PYTHON_FILES[0])))
        builds = "setup.py" in files or bool(_PYTHON_BUILDS.search(projects))
        copies = any(map(_COPIES_PROJECT.search, (step, *map(read, named))))
        listed = (name for name in named if not any(_select([name], each) for each in _REQUIREMENTS))
        return None if builds or copies else (*_PYTHON_FILES, *_REQUIREMENTS, *listed)
    return () if _HARMLESS.fullmatch(step) else _OTHERS.get(step)
