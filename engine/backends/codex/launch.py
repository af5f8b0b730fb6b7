"""Codex's command lines: writing ours, and telling the interactive agent from the program's other uses."""

import json
from collections.abc import Sequence

from rostra.engine.backends.codex import user_settings
from rostra.engine.backends.jsonl import dig
from rostra.engine.backends.program_names import unwrap_name
from rostra.engine.backends.values import Command, Headless, Launch, McpServer

# When Codex asks, and which sandbox its commands get.
PROFILES = {
    "workspace-write": ("never", "workspace-write"),
    "read-only": ("never", "read-only"),
    "interactive": ("on-request", "workspace-write"),
}
# Makes the pane's title name the state and the conversation on show.
TITLE = 'tui.terminal_title=["activity","run-state","thread-id"]'
PRESET_KEYS = (
    *("model_verbosity", "model_reasoning_summary", "model_context_window", "model_auto_compact_token_limit"),
    *("service_tier", "personality", "developer_instructions"),
)

_TAKES_VALUE = {
    *("-c", "--config", "--enable", "--disable", "--remote", "--remote-auth-token-env", "--env", "-i", "--image"),
    *("-m", "--model", "--local-provider", "-p", "--profile", "-s", "--sandbox", "-C", "--cd", "--add-dir"),
    *("-a", "--ask-for-approval"),
}
_NOT_INTERACTIVE = {
    *("exec", "e", "review", "login", "logout", "mcp", "mcp-server", "plugin", "app", "app-server", "remote-control"),
    *("completion", "update", "doctor", "sandbox", "debug", "queue", "archive", "unarchive", "delete", "apply", "a"),
    *("migrate-rollouts", "migrate-nfs-db", "exec-server", "features", "help", "cloud", "execpolicy"),
    *("responses-api-proxy", "stdio-to-uds", "-h", "--help", "-V", "--version"),
}


def interactive_command(launch: Launch) -> Command:
    approval, options = _permission_options(launch)
    argv = ["codex", *(["--ask-for-approval", approval] if approval else []), *options]
    # The shared daemon would run this member's tools with another pane's environment.
    argv += ["--no-daemon", "-c", TITLE, *_model_and_mcp_options(launch)]
    # No one may be there to answer its offers of an update, or of a cheaper model near the quota.
    argv += ["-c", "check_for_update_on_startup=false", "-c", "notice.hide_rate_limit_model_nudge=true"]
    if launch.resume:
        # Without --cd, a conversation from another folder raises a dialog.
        argv += ["fork" if launch.fork else "resume", "--cd", launch.cwd, launch.resume]
    return Command(argv=argv, session_id=None if launch.fork else launch.resume)


def headless_command(launch: Launch) -> Command:
    argv = ["codex", "exec", "--json", "--skip-git-repo-check", *_model_and_mcp_options(launch)]
    argv += _permission_options(launch)[1]
    if launch.resume:
        argv += ["resume", launch.resume]
    return Command(argv=[*argv, "-"], session_id=launch.resume)


def headless_result(stdout: str, exit_code: int) -> Headless:
    session_id, error, completed = None, None, False
    for line in stdout.split("\n"):
        try:
            event = json.loads(line)
        except (ValueError, RecursionError):
            continue
        match dig(event, "type", kind=str):
            case "thread.started":
                session_id = dig(event, "thread_id", kind=str)
            case "turn.completed":
                completed, error = True, None
            case "turn.failed":
                completed, error = False, dig(event, "error", "message", kind=str)
            case "error":
                error = dig(event, "message", kind=str)
    if completed and exit_code == 0:
        return Headless(completed=True, session_id=session_id)
    error = error or f"codex exited with code {exit_code} before the turn was complete."
    return Headless(completed=False, session_id=session_id, error=error)


def is_interactive(argv: Sequence[str]) -> bool:
    """Return whether a command line starts the interactive agent.

    Codex also runs itself under other names and with `--codex-*` flags, for its sandbox and for patches.
    """
    if not argv or not _is_codex_binary(unwrap_name(argv[0])):
        return False
    words = iter(argv[1:])
    for word in words:
        if word in _NOT_INTERACTIVE or word.startswith("--codex-"):
            return False
        if word in _TAKES_VALUE:
            next(words, None)
        elif word == "--" or not word.startswith("-"):
            break
    return True


def _is_codex_binary(name: str) -> bool:
    """Return whether that is a name of Codex's binary. Release archives name it after its platform."""
    return name == "codex" or name.startswith(("codex-x86_64-", "codex-aarch64-"))


def _permission_options(launch: Launch) -> tuple[str | None, list[str]]:
    """Return the approval policy, and the options for the sandbox and for the user's other denials."""
    return user_settings.build_options(launch, *(PROFILES[launch.permissions] if launch.permissions else (None, None)))


def _model_and_mcp_options(launch: Launch) -> list[str]:
    options = ["--model", launch.model] if launch.model else []
    options += ["-c", f"model_reasoning_effort={json.dumps(launch.effort)}"] if launch.effort else []
    options += [word for each in launch.extra_arguments for word in ("-c", each.partition("=")[2])]
    return options + (_mcp_options(launch.mcp) if launch.mcp else [])


def _mcp_options(server: McpServer) -> list[str]:
    settings = {
        "command": server.argv[0],
        "args": server.argv[1:],
        "env_vars": server.env_names,
        "default_tools_approval_mode": "approve",
        # Otherwise the first turn does not wait for the server, and runs to its end without the tools.
        "required": True,
        "startup_timeout_sec": 60,
        # Waiting for a member and validating an integration take far longer than Codex allows by default.
        "tool_timeout_sec": 3600,
    }
    # JSON's strings and arrays are TOML's too, as long as no character is written as a surrogate pair.
    pairs = (f"mcp_servers.{server.name}.{key}={json.dumps(v, ensure_ascii=False)}" for key, v in settings.items())
    return [word for pair in pairs for word in ("-c", pair)]
