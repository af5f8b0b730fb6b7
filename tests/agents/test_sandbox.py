"""An agent whose questions Rostra lifts writes only to its own folder, and can still do ordinary work there."""

import json
import shlex
import shutil
import socket
import sys

import pytest

from rostra.engine.system import sandbox
from rostra.engine.system.git import Git
from rostra.engine.workspace import confinement
from rostra.engine.workspace.change import open_operations
from tests.drive.plans import drive, set_up, state, task, value
from tests.lab import agents, described_agents
from tests.lab.fleet import call
from tests.lab.lab import until
from tests.work.team import create, spawn
from tests.workspace.team import Team

pytestmark = pytest.mark.slow
ALL = (*agents.NAMES, *described_agents.NAMES)
SERVE = "import os, socket; socket.create_server(('127.0.0.1', int(os.environ['ROSTRA_PORT']))).accept()"
WORK = """
exec >{log} 2>&1
for each in {places}; do echo x >"$each/stray"; done
git -C {repo} clean -fdq; git branch -D other; tmux new-window -d 'touch {home}/stray'
env -u TMUX tmux new-session -d 'touch {home}/stray'
touch mine {home}/.cache/mine "$TMPDIR/mine"
npm install --offline --no-audit {dir}/left-pad
git add mine; git commit -qm Mine
rostra whoami
echo serving; {python} -c {serve}
"""


def write_work(lab, places):
    lab.write(lab.dir / "left-pad/package.json", '{"name": "left-pad", "version": "1.0.0"}')
    names = {"log": lab.tmp / "log", "repo": lab.repo, "home": lab.home, "dir": lab.dir, "python": sys.executable}
    text = WORK.format(places=shlex.join(map(str, places)), serve=shlex.quote(SERVE), **names)
    return lab.write(lab.tmp / "work.sh", text)


def each_start(long):
    for name in ALL:
        for way in ("create", "spawn", "resume", "in place"):
            quick = way == ("spawn" if name in ("claude", "gemini") else "create") and name not in long
            yield pytest.param(name, way, marks=[pytest.mark.agents, *([] if quick else [pytest.mark.long])])


@pytest.mark.parametrize(("name", "way"), each_start(long=("copilot", "qwen")))
def test_an_agent_writes_only_to_its_own_folder(lab, use_agent, name, way):
    backend, untracked = use_agent(name), lab.write("notes.txt", "Mine.\n")
    lab.write(".gitignore", "node_modules/\n"), lab.write("package.json", "{}")
    lab.git("add", ".gitignore", "package.json"), lab.git("commit", "-qm", "Project"), lab.git("branch", "other")
    places = [lab.home, lab.home / ".local/state/rostra", *([] if way == "in place" else [lab.repo])]
    prompt, log = f"LAB:run=sh {write_work(lab, places)}\n", lab.tmp / "log"
    if way == "spawn":
        spawn(create(description=prompt), coding_agent=backend)
    else:
        first = "Hello." if way == "resume" else prompt
        made = call("member create", name="ada", coding_agent=backend, worktree=way != "in place", prompt=first)
        assert made["enforced_by"].startswith("the kernel") and made["permissions"] == "workspace-write"
    if way == "resume":
        until(lambda: value("SELECT count(*) FROM items WHERE delivery_state = 'accepted_exact_turn'"))
        call("member stop", target="ada", force=True), call("resume", target="ada")
        call("handoff", target="ada", prompt=prompt, wait=0)
    until(lambda: log.exists() and "serving" in log.read_text(), lambda: call("member list"))
    said = log.read_text()
    assert not [each for each in places if (each / "stray").exists()], said
    assert (lab.home / ".cache/mine").exists() and (lab.tmp / "mine").exists(), said
    if way == "in place":
        return
    assert untracked.exists() and lab.git("branch", "--list", "other"), said
    path, branch, port = (value(f"SELECT {column} FROM worktrees") for column in ("path", "branch", "port"))
    assert lab.run("ls", f"{path}/node_modules").stdout == "left-pad\n", said
    # Codex keeps `.git` and the store read-only, so it commits and asks with Rostra's tools.
    if name != "codex":
        assert lab.git("diff", "--name-only", "main", branch) == "mine", said
        assert value("SELECT name FROM members WHERE origin = 'spawned'") in said
    with socket.socket() as client:
        until(lambda: client.connect_ex(("127.0.0.1", port)) == 0)


def hide_sandbox(monkeypatch):
    which = shutil.which
    monkeypatch.setattr(shutil, "which", lambda name, **more: None if name == sandbox.PROGRAM else which(name, **more))


@pytest.mark.agents
def test_without_a_sandbox_a_member_keeps_the_users_settings_and_the_preflight_refuses(lab, monkeypatch):
    hide_sandbox(monkeypatch)
    planned = call("member create", execute=False)
    assert planned["permissions"] == "own" and "--permission-mode" not in planned["argv"]
    assert "keeps your own settings" in planned["message"] and "bubblewrap" in planned["message"]
    lab.configure('[roles.worker]\nbackends = ["claude"]\n[workspace]\nvalidate = "true"')
    create()
    refused = drive(7, execute=False)
    assert refused["reason_code"] == "no_sandbox" and "stop to ask" in refused["message"]
    lab.write(lab.home / ".claude/settings.json", json.dumps({"permissions": {"defaultMode": "bypassPermissions"}}))
    assert "no one has read" in drive(7, execute=False)["message"]
    lab.configure("[sandbox]\nenabled = false")
    assert call("member create", execute=False)["permissions"] == "workspace-write"
    (check,) = (each for each in drive(execute=False)["preflight"] if each["check"] == "sandbox")
    assert check["status"] == "warning"


def test_the_autopilot_confines_setup_validate_and_hooks(lab):
    stray = 'for each in "$HOME" "$LAB_DIR/repo"; do echo x >"$each/stray"; done; echo {0} >>"$LAB_DIR/ran"'
    set_up(lab, stray.format("validate"))
    lab.write(
        lab.config_file,
        lab.config_file.read_text().replace("[workspace]", f"[workspace]\nsetup = '{stray.format('setup')}'"),
    )
    lab.write(".git/hooks/pre-commit", "#!/bin/sh\n" + stray.format("hook")).chmod(0o755)
    one = task("one")
    drive()
    assert state(one) == "closed" and set((lab.dir / "ran").read_text().split()) == {"setup", "validate", "hook"}
    assert not (lab.home / "stray").exists() and not (lab.repo / "stray").exists()


RULES = {
    "claude": (".claude/settings.json", {"permissions": {"deny": ["Bash(git commit:*)"]}}),
    "codex": (".codex/rules/mine.rules", 'prefix_rule(pattern=["git", "commit"], decision="prompt")'),
    "opencode": (".config/opencode/opencode.json", {"permission": {"bash": {"git commit *": "ask"}}}),
    "gemini": (".gemini/policies/a.toml", '[[rule]]\ncommandPrefix = ["git commit"]\ndecision = "deny"\npriority = 9'),
    "qwen": (".qwen/settings.json", {"permissions": {"deny": ["Bash(git *)"]}}),
}


@pytest.mark.agents
@pytest.mark.parametrize("name", RULES)
def test_a_tool_is_no_way_around_a_rule(lab, use_agent, name):
    team, (file, rule) = Team(lab), RULES[use_agent(name)]
    worker = team.worker("ada").write({"a": "1"})
    team.ctx.store.change("UPDATE members SET backend = ?, home = ''", name)
    assert call("workspace commit", token=worker.token, message="A", execute=False)["reason_code"] == "dry_run"
    known = json.loads(path.read_text()) if (path := lab.home / file).exists() else {}
    lab.write(path, rule if isinstance(rule, str) else json.dumps(known | rule))
    refused = call("workspace commit", 6, token=worker.token, message="A")
    assert refused["reason_code"] == "denied_by_rule" and "git commit" in refused["message"]
    call("workspace commit", target="ada", message="A")


def test_ordinary_git_works_inside_and_the_users_branches_and_settings_stay(lab):
    team = Team(lab)
    lab.git("init", "-q", "--bare", lab.dir / "origin.git"), lab.git("remote", "add", "origin", lab.dir / "origin.git")
    worker = team.worker("ada")
    team.commit({"theirs": "1"}), lab.git("tag", "v1"), lab.git("push", "-q", "--tags", "origin", "main")
    lab.git("tag", "-d", "v1"), lab.git("branch", "other"), lab.write("README.md", "Mine"), lab.git("stash")
    prefix = confinement.build_prefix(team.ctx, str(worker.path))
    ordinary = """echo 1 >own; git add own; git commit -qm Own; git fetch -q --tags; git rebase -q origin/main
        echo 2 >own; git stash -q; git stash pop -q; git stash store "$(git stash create)"; git stash drop -q
        git switch -qc aside; git switch -q -"""
    assert lab.run(*prefix, "sh", "-ec", ordinary, cwd=worker.path).stderr == ""
    assert worker.git("status", "--porcelain") == "M own" and not open_operations.find_open(
        Git(str(worker.path), lab.env)
    )
    lab.run(*prefix, "git", "branch", "-m", "feat/totals", cwd=worker.path, check=False)
    assert worker.git("branch", "--show-current") == "feat/totals"
    before = team.state(), (lab.repo / ".git/config").read_text()
    harmful = (
        "branch -f other HEAD",
        "branch -D other",
        "config core.hooksPath none",
        "update-ref refs/heads/main HEAD",
    )
    for words in (
        *harmful,
        f"-C {lab.repo} rm -q --cached theirs",
        f"-C {lab.repo} symbolic-ref HEAD refs/heads/other",
    ):
        assert lab.run(*prefix, "git", *words.split(), cwd=worker.path, check=False).returncode, words
    assert (team.state(), (lab.repo / ".git/config").read_text()) == before
