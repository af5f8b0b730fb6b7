"""The user's Codex settings, and the options that keep their denials in force under one of Rostra's profiles.

`--sandbox` discards a permission profile of the user's. Under another account Codex does not read the user's usual
home, and in a worktree it misses the main checkout's untracked `.codex` folder.
"""

import json
import os
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from rostra.engine.backends.codex import file_access, start_limits
from rostra.engine.backends.codex.logins import CodexLogins
from rostra.engine.backends.command_options import read_options
from rostra.engine.backends.jsonl import Record, dig
from rostra.engine.backends.main_checkout import find_counterpart, list_folders_down_to
from rostra.engine.backends.values import Launch, Problem
from rostra.engine.errors import Refused, Unavailable
from rostra.engine.system import checkout

SYSTEM_FOLDER = "/etc/codex"
PROFILE = "rostra"
"""The name of the permission profile that Rostra defines on the command line."""
_PROVIDER_KEYS = ("model_provider", "openai_base_url")
_WRITE_TABLE = "sandbox_workspace_write"


class Setup(NamedTuple):
    """The settings that Codex would merge for one home and one folder."""

    settings: Record
    sources: dict[str, str]
    """The file that last set each top-level key."""

    @property
    def choice(self) -> tuple[str, str | None]:
        """Return the key that decides the sandbox, and its value."""
        key = "default_permissions" if "default_permissions" in self.settings else "sandbox_mode"
        return key, dig(self.settings, key, kind=str)

    @property
    def limits(self) -> bool:
        """Whether the user has chosen any sandbox."""
        return self.choice[1] not in (None, "danger-full-access", ":danger-full-access")

    @property
    def has_profile(self) -> bool:
        """Whether the sandbox is a permission profile that can allow writing."""
        return self.limits and self.choice[0] == "default_permissions" and self.choice[1] != ":read-only"

    @property
    def forbids_network(self) -> bool:
        return dig(self.settings, _WRITE_TABLE, "network_access", kind=bool) is False

    @property
    def writable_roots(self) -> list[str] | None:
        roots: list[str] | None = dig(self.settings, _WRITE_TABLE, "writable_roots", kind=list)
        return roots


def find_home(env: Mapping[str, str]) -> str:
    return env.get("CODEX_HOME") or os.path.join(env.get("HOME") or os.path.expanduser("~"), ".codex")


def _read_toml(path: str) -> Record:
    try:
        with open(path, encoding="utf-8-sig") as file:
            return tomllib.loads(file.read())
    except OSError:
        return {}
    except ValueError as error:
        message = f"{path} is not valid for Codex: {error}. Correct it."
        raise Unavailable("launch_failed", message, next_action="inspect_output", output=message) from error


def _read_setup(home: str, folders: list[str], limits: Sequence[str] = ()) -> Setup:
    layers = [SYSTEM_FOLDER, home, *(os.path.join(folder, ".codex") for folder in folders)]
    paths = [*(os.path.join(each, "config.toml") for each in layers), f"{SYSTEM_FOLDER}/managed_config.toml"]
    setup = Setup({}, {})
    files = [(path, _read_toml(path)) for path in paths]
    flags = [("its first command line", each) for each in start_limits.list_layers(limits, home, _read_toml)]
    for path, layer in (*files, *flags):
        if "sandbox_mode" in layer and "default_permissions" not in layer:
            setup.settings.pop("default_permissions", None)
        file_access.merge_tables(setup.settings, layer)
        setup.sources.update(dict.fromkeys(layer, path))
    return setup


def list_setups(env: Mapping[str, str], cwd: str, usual_home: str | None = None) -> list[Setup]:
    """Return the member's own setup, then those that plain Codex would have in the usual home or the main checkout."""
    main, repository = find_counterpart(cwd), checkout.locate(cwd).project
    setups = []
    for home in filter(None, (find_home(env), usual_home)):
        # Codex reads a project's files once it is trusted, which may happen in the member's first dialog.
        if not CodexLogins().trusts(home, cwd, repository, env):
            setups.append(_read_setup(home, []))
        setups += [_read_setup(home, list_folders_down_to(each)) for each in (cwd, main and main.main_folder) if each]
    return setups


def build_options(launch: Launch, approval: str | None, sandbox: str | None) -> tuple[str | None, list[str]]:
    """Tighten a profile's approval policy and sandbox by the user's settings. Return the policy, and the options.

    Both are None for the profile `own`, which gets options only for the settings that the member would not read.
    """
    setups = list_setups(launch.env, launch.cwd, launch.usual_home)
    if launch.start_limits:
        home = launch.usual_home or find_home(launch.env)
        setups.append(_read_setup(home, list_folders_down_to(launch.cwd), launch.start_limits))
    own, limiting = setups[0], [each for each in setups if each.limits]
    # With these policies, a command that asks to leave the sandbox is refused.
    refusing = [each for each in setups if each.limits or each.choice[1] is None]
    if any(each.settings.get("approval_policy") == "never" for each in refusing if approval or each != own):
        approval = "never" if approval or own.settings.get("approval_policy") != "never" else None
    options = list(_list_other_denials(setups))
    if sandbox is None:
        if not launch.sandbox and all(_describe_sandbox(each) == _describe_sandbox(own) for each in limiting):
            return approval, options
        sandbox = "workspace-write"
    if any(each.choice[1] in ("read-only", ":read-only") for each in limiting):
        sandbox = "read-only"
    # Its own sandbox needs rights that a pod seldom has.
    if launch.is_contained and sandbox == "workspace-write" and approval == "never":
        is_limited = limiting or any(each.forbids_network or each.writable_roots is not None for each in setups)
        sandbox = sandbox if is_limited else "danger-full-access"
    if not any(each.has_profile for each in limiting):
        grants = _list_grants(launch, setups) if sandbox == "workspace-write" else ()
        return approval, ["--sandbox", sandbox, *options, *grants]
    _require_own_profile_allowed()
    tables = [file_access.resolve_profile(each.settings, each.choice[1] or "") for each in limiting]
    profile = file_access.intersect_profiles(
        [file_access.resolve_profile({}, sandbox), *tables], launch.cwd, launch.env
    )
    return approval, [
        *format_option("default_permissions", PROFILE),
        *format_option(f"permissions.{PROFILE}", profile),
        *options,
    ]


def _list_grants(launch: Launch, setups: list[Setup]) -> Iterator[str]:
    """Yield the options for `[sandbox]`. The user's own list of folders and ban on the network stand."""
    if not launch.sandbox:
        return
    network = launch.sandbox.network and not any(each.forbids_network for each in setups)
    yield from format_option(f"{_WRITE_TABLE}.network_access", network)
    # With the network it can reach tmux too, where a command would run outside. So it gets a tmux of its own.
    for name, value in (("TMUX", ""), ("TMUX_TMPDIR", locate_tmux_folder(launch))):
        yield from format_option(f"shell_environment_policy.set.{name}", value)
    if all(each.writable_roots is None for each in setups):
        yield from format_option(f"{_WRITE_TABLE}.writable_roots", launch.sandbox.writable)


def locate_tmux_folder(launch: Launch) -> str:
    return os.path.join(launch.env.get("TMPDIR") or "/tmp", f"rostra-{os.path.basename(launch.folder)[-10:]}")


def find_sandbox_problems(launch: Launch) -> list[Problem]:
    """Return the user's settings under which Codex gets less than `[sandbox]` allows."""
    if not launch.sandbox or launch.permissions == "read-only":
        return []
    found = {}
    for setup in list_setups(launch.env, launch.cwd, launch.usual_home):
        if setup.has_profile:
            found["default_permissions"] = setup.sources["default_permissions"], "no folder and no network"
        if setup.forbids_network and launch.sandbox.network:
            found["network_access"] = setup.sources[_WRITE_TABLE], "no network"
        if setup.writable_roots is not None and launch.sandbox.writable:
            found["writable_roots"] = setup.sources[_WRITE_TABLE], "no folder"
    words, remedy = "Your `{}` in {} stands, so [sandbox] opens {} for Codex.", "Allow there what workers need."
    return [Problem(f"codex_{key}", "warning", words.format(key, *each), remedy) for key, each in found.items()]


def _describe_sandbox(setup: Setup) -> Any:
    return setup.limits and file_access.resolve_profile(setup.settings, setup.choice[1] or "")


def _require_own_profile_allowed() -> None:
    path = f"{SYSTEM_FOLDER}/requirements.toml"
    if "allowed_permission_profiles" in _read_toml(path):
        raise Refused(
            "permissions_unsupported",
            f"`allowed_permission_profiles` in {path} keeps Rostra from tightening your permission profile. "
            "Use `--permissions own`.",
        )


def _list_other_denials(setups: list[Setup]) -> Iterator[str]:
    """Yield options for the denials, apart from file access, that only the other setups have."""
    own = setups[0].settings
    strict: dict[tuple[str, ...], Any] = {
        ("web_search",): "disabled",
        ("features", "shell_tool"): False,
        ("sandbox_workspace_write", "network_access"): False,
        ("sandbox_workspace_write", "exclude_slash_tmp"): True,
        ("sandbox_workspace_write", "exclude_tmpdir_env_var"): True,
    }
    lists: list[tuple[str, ...]] = [("shell_environment_policy", "exclude")]
    for server in dig(own, "mcp_servers", kind=dict) or {}:
        strict["mcp_servers", server, "enabled"] = False
        lists.append(("mcp_servers", server, "disabled_tools"))
    for path, value in strict.items():
        values = [dig(each.settings, *path, kind=type(value)) for each in setups]
        if value in values and values[0] != value:
            yield from format_option(".".join(path), value)
    for path in lists:
        joined = list(
            dict.fromkeys(str(name) for each in setups for name in dig(each.settings, *path, kind=list) or [])
        )
        if set(joined) != set(dig(own, *path, kind=list) or []):
            yield from format_option(".".join(path), joined)


def list_provider_options(argv: Sequence[str], home: str) -> list[str]:
    """Return the names of the options of a command line that choose a provider."""
    keys = [value.partition("=")[0].strip() for _, value in read_options(argv, ("-c", "--config"))]
    found = [f"-c {key}" for key in keys if key.startswith(_PROVIDER_KEYS)]
    for _, name in read_options(argv, ("-p", "--profile")):
        with suppress(Unavailable):
            chooses = any(key.startswith(_PROVIDER_KEYS) for key in _read_toml(f"{home}/{name}.config.toml"))
            found += [f"--profile {name}"] if chooses else []
    return found + [word for word in argv if word == "--oss"]


def format_option(key: str, value: Any) -> list[str]:
    """Return the `-c` option that sets a key."""

    def write(value: Any) -> str:
        if isinstance(value, dict):
            return "{" + ",".join(f"{write(key)}={write(each)}" for key, each in value.items()) + "}"
        if isinstance(value, list):
            return "[" + ", ".join(map(write, value)) + "]"
        return json.dumps(value, ensure_ascii=False)

    return ["-c", f"{key}={write(value)}"]


def find_problems(env: Mapping[str, str], cwd: str, usual_home: str | None = None) -> list[Problem]:
    """Return the settings under which members cannot do all that Rostra expects."""
    problems = []
    for setup in list_setups(env, cwd, usual_home):
        key, name = setup.choice
        if setup.limits and not file_access.can_write(
            file_access.resolve_profile(setup.settings, name or ""), cwd, env
        ):
            message = f'`{key} = "{name}"` in {setup.sources[key]}: members cannot edit, whatever their profile.'
            problems.append(Problem("codex_read_only", "warning", message, "Let it write to the workspace."))
            break
    return problems
