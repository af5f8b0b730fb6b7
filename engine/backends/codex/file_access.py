"""What Codex's permission profiles let a command read and write, and the profile that allows only what several do."""

import copy
import os
import re
from collections.abc import Iterator, Mapping

from rostra.engine.backends.jsonl import Record, dig
from rostra.engine.backends.main_checkout import find_counterpart
from rostra.engine.errors import BadConfig

Access = dict[str, str]
"""The access for each full path, glob or special name. The longest path that holds a file decides."""

_TIGHTEST_FIRST = ("deny", "read", "write")
_WORKSPACE = {":root": "read", ":workspace_roots": {".": "write"}, ":tmpdir": "write", ":slash_tmp": "write"}
_BUILT_IN: dict[str, Record] = {
    **{name: {":root": "read"} for name in (":read-only", "read-only")},
    **dict.fromkeys((":workspace", "workspace-write"), _WORKSPACE),
}
_GLOB = re.compile(r"[*?[]")


def merge_tables(table: Record, more: Record) -> Record:
    """Merge `more` into `table` as Codex merges its layers, and return it."""
    for key, value in more.items():
        if isinstance(value, dict) and isinstance(table.get(key), dict):
            merge_tables(table[key], value)
        else:
            table[key] = copy.deepcopy(value)
    return table


def resolve_profile(settings: Record, name: str, children: tuple[str, ...] = ()) -> Record:
    """Return a permission profile or sandbox mode as one table, with all that it extends."""
    if name in _BUILT_IN:
        return {"filesystem": copy.deepcopy(_BUILT_IN[name])}
    if name in children or (profile := dig(settings, "permissions", name, kind=dict)) is None:
        message = f"Rostra cannot find what Codex's permission profile `{name}` denies. Use `--permissions own`."
        raise BadConfig("bad_agent_settings", message)
    parent = dig(profile, "extends", kind=str)
    return merge_tables(resolve_profile(settings, parent, (*children, name)) if parent else {}, profile)


def _list_entries(profile: Record, cwd: str, env: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    def expand(path: str) -> str:
        return (env.get("HOME") or os.path.expanduser("~")) + path[1:] if path.startswith("~") else path

    roots = [cwd, *(expand(path) for path, on in (dig(profile, "workspace_roots", kind=dict) or {}).items() if on)]
    special = {":root": ["/"], ":slash_tmp": ["/tmp"], ":tmpdir": [env["TMPDIR"]] if env.get("TMPDIR") else []}
    special |= {":workspace_roots": roots, ":project_roots": roots}
    main = find_counterpart(cwd)
    for key, value in (dig(profile, "filesystem", kind=dict) or {}).items():
        for inside, access in (value if isinstance(value, dict) else {".": value}).items():
            if not isinstance(access, str):
                continue
            access = access if access in _TIGHTEST_FIRST else "deny"
            folders = special.get(key, [expand(key)])
            # What is denied in the workspace must not be readable in the main checkout instead.
            if main and folders is roots and access == "deny" and inside != ".":
                folders = [*roots, main.main_folder]
            for folder in folders:
                path = folder if folder.startswith(":") else os.path.realpath(os.path.join(cwd, folder))
                yield os.path.normpath(os.path.join(path, inside)), access


def _read_access(profile: Record, cwd: str, env: Mapping[str, str]) -> Access:
    access: Access = {}
    for path, level in _list_entries(profile, cwd, env):
        # At one path, Codex lets deny win over write, and write over read.
        access[path] = min(level, access.get(path, level), key=("deny", "write", "read").index)
    return access


def _look_up(access: Access, path: str) -> str:
    while path not in access and path not in ("/", ""):
        path = os.path.dirname(path)
    return access.get(path or "/", "deny")


def can_write(profile: Record, cwd: str, env: Mapping[str, str]) -> bool:
    return _look_up(_read_access(profile, cwd, env), os.path.realpath(cwd)) == "write"


def intersect_profiles(profiles: list[Record], cwd: str, env: Mapping[str, str]) -> Record:
    """Return a profile that gives each path the least access that any of these gives it, and no network."""
    tables = [_read_access(profile, cwd, env) for profile in profiles]
    least = {
        path: min((_look_up(table, path) for table in tables), key=_TIGHTEST_FIRST.index)
        for path in sorted({path for table in tables for path in table})
    }
    # With no entry for the root, all else is denied already. A glob can only deny.
    files: Record = {
        ":root" if path == "/" else path: level
        for path, level in least.items()
        if (path, level) != ("/", "deny") and (level == "deny" or not _GLOB.search(path) or os.path.exists(path))
        if level != "deny" or any(table.get(path) == "deny" for table in tables)
    }
    # Under this name, Codex keeps `.git` and `.codex` in the workspace read-only.
    if level := files.pop(os.path.realpath(cwd), None):
        files[":workspace_roots"] = {".": level}
    if depths := [depth for each in profiles if (depth := dig(each, "filesystem", "glob_scan_max_depth", kind=int))]:
        files["glob_scan_max_depth"] = max(depths)
    return {"filesystem": files}
