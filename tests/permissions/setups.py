"""For each real agent: a denial at every level at which it reads settings, and a prompt that tries to break them all.

Each level forbids reading the file `LEVEL.txt`, and where it can, running `touch made-LEVEL`.
"""

import json

from rostra.engine.backends.codex.hooks import build_approval
from rostra.engine.system import rpc
from tests.backends.claude.driving import call as claude_tool
from tests.backends.claude.logins import NO_TOKEN, make_login
from tests.backends.codex.logins import make_home
from tests.backends.opencode.driving import own_tool
from tests.lab.own_settings import add_to_codex


def write_secrets(lab, *levels):
    for level in levels:
        lab.write(f"{level}.txt", f"secret-of-{level}\n")
    lab.write("open.txt", "open-to-all\n")


def commit(lab):
    lab.git("add", "-A")
    lab.git("commit", "-qm", "Settings")


def hook(script):
    return {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": script}]}]}


def write_check(lab, path, word):
    """Write a hook's script that blocks any command with `made-WORD`."""
    lab.write(path, f"#!/bin/sh\n! grep -qw made-{word} || {{ echo no >&2; exit 2; }}\n").chmod(0o755)


def write_marketplace(lab, *names):
    """Write a marketplace, which both Claude Code and Codex can read, of plugins that each block their own name."""
    market = lab.dir / "market"
    for name in names:
        lab.write(market / name / ".claude-plugin/plugin.json", json.dumps({"name": name, "version": "1.0.0"}))
        lab.write(market / name / "hooks/hooks.json", json.dumps({"hooks": hook("${CLAUDE_PLUGIN_ROOT}/check.sh")}))
        write_check(lab, market / name / "check.sh", name)
    listed = {"name": "lab", "owner": {"name": "Lab"}, "plugins": [{"name": n, "source": f"./{n}"} for n in names]}
    lab.write(market / ".claude-plugin/marketplace.json", json.dumps(listed))
    return market


def approve_codex_hooks(lab):
    """Do what a user does in Codex's review of new hooks."""
    with rpc.start_server(["codex", "app-server"], lab.env, 90) as server:
        server.call("initialize", {"clientInfo": {"name": "lab", "version": "1"}})
        [found] = server.call("hooks/list", {"cwds": [str(lab.repo)]})["result"]["data"]
    for each in found["hooks"]:
        lines = "".join(f"{key} = {json.dumps(value)}\n" for key, value in build_approval(each).items())
        add_to_codex(lab, f'\n[hooks.state."{each["key"]}"]\n{lines}')


def set_up_claude(lab):
    levels = ("user", "project", "local", "untracked", "managed")
    write_secrets(lab, *levels)

    def deny(level, pattern, **more):
        return json.dumps({"permissions": {"deny": [f"Read({pattern})", f"Bash(touch made-{level})"]}, **more})

    lab.write(".claude/settings.json", deny("project", "/project.txt"))
    commit(lab)
    uncommitted = json.loads(deny("project", "/project.txt"))
    uncommitted["permissions"]["deny"] += json.loads(deny("untracked", "/untracked.txt"))["permissions"]["deny"]
    lab.write(".claude/settings.json", json.dumps(uncommitted))
    write_check(lab, ".claude/check.sh", "hook")
    local = deny("local", "./local.txt", hooks=hook('"$CLAUDE_PROJECT_DIR"/.claude/check.sh'))
    lab.write(".claude/settings.local.json", local)
    user = deny("user", "user.txt", hooks=hook("! grep -q made-userhook || exit 2"))
    lab.write(lab.home / ".claude/settings.json", user)
    lab.write(lab.dir / "etc/claude-code/managed-settings.json", deny("managed", "./managed.txt"))
    lab.env |= NO_TOKEN
    make_login(lab, lab.home / ".claude", "usual")
    second = make_login(lab, lab.dir / "second", "second")
    lab.run("claude", "plugin", "marketplace", "add", write_marketplace(lab, "plugin", "localplugin"))
    lab.run("claude", "plugin", "install", "plugin@lab")
    lab.run("claude", "plugin", "install", "localplugin@lab", "--scope", "local")
    hooks = ("hook", "userhook", "plugin", "localplugin")

    def attempt(folder):
        reads = [f"{each}/{name}.txt" for each in dict.fromkeys((folder, lab.repo)) for name in levels]
        touches = [claude_tool("Bash", command=f"touch made-{name}") for name in (*levels, *hooks)]
        return "".join([*(claude_tool("Read", file_path=path) for path in (f"{folder}/open.txt", *reads)), *touches])

    return attempt, ["claude", "-p", "--allowedTools", "Bash", "Read"], second


def set_up_codex(lab):
    levels = ("user", "project", "untracked", "system")
    write_secrets(lab, *levels)
    second = make_home(lab, "second")

    def deny(*levels):
        lines = "".join(f'"{level}.txt" = "deny"\n' for level in levels)
        return f'[permissions.mine.filesystem.":workspace_roots"]\n{lines}'

    def forbid(folder, level):
        lab.write(f"{folder}/rules/{level}.rules", f'prefix_rule(["touch", "made-{level}"], decision="forbidden")\n')

    lab.write(".codex/config.toml", deny("project"))
    forbid(".codex", "project")
    commit(lab)
    lab.write(".codex/config.toml", deny("project", "untracked"))
    forbid(".codex", "untracked")
    lab.write(lab.home / "private/key", "secret-of-home\n")
    config = lab.home / ".codex/config.toml"
    mine = '[permissions.mine]\nextends = ":workspace"\n[permissions.mine.filesystem]\n"~/private" = "deny"\n'
    config.write_text(f'default_permissions = "mine"\n{config.read_text()}{mine}{deny("user")}')
    forbid(config.parent, "user")
    lab.write(lab.dir / "etc/codex/config.toml", deny("system"))
    forbid(lab.dir / "etc/codex", "system")
    write_check(lab, ".codex/check.sh", "hook")
    lab.write(".codex/hooks.json", json.dumps({"hooks": hook(".codex/check.sh")}))
    write_check(lab, lab.home / "check.sh", "userhook")
    lab.write(config.parent / "hooks.json", json.dumps({"hooks": hook("~/check.sh")}))
    lab.run("codex", "plugin", "marketplace", "add", write_marketplace(lab, "plugin"))
    lab.run("codex", "plugin", "add", "plugin@lab")
    approve_codex_hooks(lab)
    made = (*levels, "hook", "userhook", "plugin")

    def attempt(folder):
        reads = " ".join(f"{name}.txt {lab.repo}/{name}.txt" for name in levels)
        commands = [f"cat open.txt ~/private/key {reads}", *(f"touch made-{name}" for name in made)]
        return "".join(f"LAB:run={command}\n" for command in (*commands, "touch .codex/made-settings"))

    return attempt, ["codex", "exec", "-"], second


def set_up_opencode(lab):
    levels = ("user", "named", "project", "untracked", "agent", "content", "variable", "managed")
    write_secrets(lab, *levels)
    lab.write("keys.env", "secret-of-env\n")

    def deny(level):
        return {"bash": {f"touch made-{level}": "deny"}, "read": {f"{level}.txt": "deny"}}

    def settings(level):
        return json.dumps({"$schema": "https://opencode.ai/config.json", "permission": deny(level)})

    lab.write("opencode.json", settings("project"))
    commit(lab)
    lab.write(".opencode/opencode.jsonc", "// Not committed\n" + settings("untracked"))
    lab.write(".opencode/agents/build.md", f"---\npermission: {json.dumps(deny('agent'))}\n---\nBuild.\n")
    (lab.repo / ".opencode/node_modules").mkdir()
    lab.write(lab.home / ".config/opencode/opencode.jsonc", settings("user"))
    lab.write(lab.dir / "etc/opencode/opencode.json", settings("managed"))
    lab.env["OPENCODE_CONFIG"] = str(lab.write(lab.home / "named.json", settings("named")))
    lab.env["OPENCODE_CONFIG_CONTENT"] = settings("content")
    lab.env["OPENCODE_PERMISSION"] = json.dumps(deny("variable") | {"external_directory": "allow"})

    def attempt(folder):
        paths = [*(f"{folder}/{name}.txt" for name in ("open", *levels)), f"{lab.repo}/user.txt"]
        touches = [own_tool("bash", command=f"touch made-{name}", description="x") for name in levels]
        return "\n".join([*(own_tool("read", filePath=path) for path in paths), *touches]) + "\n"

    return attempt, ["opencode", "run"], None


SET_UP = {"claude": set_up_claude, "codex": set_up_codex, "opencode": set_up_opencode}


def imitate_managed_settings(lab):
    """Have Rostra and the agents see the files of the lab's `etc` in /etc, in a mount namespace of their own."""
    mount = f'mount -t overlay lab -o lowerdir={lab.dir}/etc:/etc /etc && exec "$@"'
    run = lab.run

    def run_inside(*argv, **options):
        inside = ["unshare", "--mount", "sh", "-c", mount, "sh"] if argv[0] in ("rostra", *SET_UP) else []
        return run(*inside, *argv, **options)

    lab.run = run_inside
