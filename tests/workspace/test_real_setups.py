"""Worktrees in the repositories and environments that people really have."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from rostra.engine.workspace.change import open_operations
from rostra.engine.workspace.worktrees import open_git
from tests.conftest import each_agent, unavailable, use_reftable
from tests.forge.work import commit
from tests.lab.fleet import call
from tests.lab.lab import until
from tests.lab.standin import use_standin
from tests.workspace.ideas import Idea


def create(name, **more):
    return call("member create", name=name, coding_agent="standin", worktree=True, **more)


def test_in_a_reftable_repository_work_lands_on_the_branch_that_it_began_from(lab):
    use_reftable(lab), use_standin(lab)
    lab.git("worktree", "add", "-q", "-b", "feat", feat := lab.dir / "feat")
    lab.git("commit", "--allow-empty", "-qm", "Unfinished", cwd=feat)
    main, made = lab.git("rev-parse", "main"), create("ada", dir=str(feat))
    lab.write(Path(made["worktree"], "new"), "1")
    call("workspace commit", target="ada", message="New"), call("workspace integrate", target="ada")
    assert lab.git("rev-parse", "main") == main and lab.git("show", "feat:new") == "1"
    until(lambda: call("member list")["members"][0]["branch"] == "rostra/ada")


def test_an_open_cherry_pick_is_seen_in_a_reftable_repository(lab, team):
    use_reftable(lab)
    idea = Idea(team).commit({"README.md": "mine"})
    team.commit({"README.md": "theirs"})
    lab.run("git", "cherry-pick", "main", cwd=idea.path, check=False)
    assert open_operations.find_open(open_git(team.ctx, str(idea.path))) == "cherry-pick"


def test_git_crypt(lab, team):
    if not shutil.which("git-crypt"):
        unavailable("git-crypt is not installed.")
    lab.run("git-crypt", "init")
    team.commit({".gitattributes": "secret.txt filter=git-crypt diff=git-crypt\n", "secret.txt": "one\n"})
    lab.configure('[workspace]\nvalidate = "grep two secret.txt"')
    idea = Idea(team)
    assert (idea.path / "secret.txt").read_text() == "one\n" and not idea.git("status", "--porcelain")
    idea.write({"secret.txt": "two\n"}).land(commit=True, message="Two")
    assert (lab.repo / "secret.txt").read_text() == "two\n"
    assert subprocess.check_output(["git", "cat-file", "blob", "main:secret.txt"]).startswith(b"\0GITCRYPT")


def test_a_checkout_that_fails_leaves_no_worktree_and_no_branch(lab, team):
    use_standin(lab)
    team.commit({".gitattributes": "*.md filter=broken\n"})
    for name, value in (("smudge", "false"), ("clean", "cat"), ("required", "true")):
        lab.git("config", f"filter.broken.{name}", value)
    before, refused = team.state(), create("ada", code=5)
    assert refused["reason_code"] == "git_failed" and "smudge" in refused["message"]
    assert team.state() == before and call("workspace list")["worktrees"] == []


def test_a_renamed_branch_is_followed_and_another_branch_is_not_taken_for_one(lab, team, origin):
    use_standin(lab)
    parent = Idea(team, "parent").commit({"a": "1"})
    child = Idea(team, "child", path=create("child", base="parent")["worktree"]).commit({"b": "1"})
    parent.git("branch", "-m", "feat/totals")
    assert [each["path"] for each in child.call("diff")["files"]] == ["b"] and child.worktree.target == "feat/totals"
    parent.call("push")
    assert "refs/heads/feat/totals" in lab.git("ls-remote", "origin")
    lab.git("branch", "mine")
    child.git("switch", "-q", "mine"), child.git("branch", "-D", "rostra/child"), child.call("diff")
    assert child.worktree.branch == "rostra/child"
    parent.call("discard")
    assert lab.git("branch", "--format=%(refname:short)").split() == ["main", "mine"]


def test_members_with_like_prompts_that_start_at_once_get_numbered_names(lab):
    use_standin(lab)
    prompt = lab.write(lab.dir / "prompt", "हिंदी खोज सुधारो")
    words = ["rostra", "--json", "member", "create", "--coding-agent", "standin", "--prompt-file", prompt, "-x"]
    started = [
        subprocess.Popen([*words, *more], stdout=subprocess.PIPE) for more in (["--worktree"], ["--worktree"], [])
    ]
    receipts = [json.loads(each.communicate()[0]) for each in started]
    assert sorted(each.get("name") for each in receipts) == [f"हिंदी-खोज-सुधारो{end}" for end in ("", "-2", "-3")], (
        receipts
    )
    assert [each["branch"] for each in receipts[:2]] == [f"rostra/{each['name']}" for each in receipts[:2]]


def test_the_worktrees_of_a_deleted_state_folder_are_named_and_not_registered_twice(lab, team):
    use_standin(lab)
    lost = Idea(team).commit({"a": "1"}).path
    team.ctx.close(), shutil.rmtree(lab.home / ".local/state/rostra")
    (check,) = (each for each in call("doctor", code=None)["checks"] if str(lost) in each["message"])
    assert create("idea")["worktree"] != str(lost)
    remove, start = check["remedy"].split("`")[1::2]
    lab.run(*shlex.split(remove))
    made = lab.rostra(*shlex.split(start)[1:], "--coding-agent", "standin")
    assert Path(made["worktree"], "a").read_text() == "1"
    assert not [each for each in call("doctor", code=None)["checks"] if "store has not" in each["message"]]


@each_agent(long=["codex", "opencode"])
def test_an_agent_and_setup_run_the_worktrees_own_programs_and_code(lab, monkeypatch, backend):
    lab.write("bin/where", '#!/bin/sh\necho "$0"').chmod(0o755)
    commit(lab, lab.repo, {".gitignore": ".venv\n", "src/shop.py": ""})
    lab.run(sys.executable, "-m", "venv", "--without-pip", ".venv")
    lab.write(next(lab.repo.glob(".venv/lib/*/site-packages")) / "shop.pth", f"{lab.repo}/src\n")
    monkeypatch.setenv("PATH", f"{lab.repo}/bin:{lab.repo}/.venv/bin:{os.environ['PATH']}")
    lab.configure("[workspace]\nsetup = 'mkdir -p .venv/bin && cp $(where) .venv/bin/made && where >.venv/log'")
    # Codex would otherwise run the lab's profile, which replaces PATH.
    lab.write(config := lab.home / ".codex/config.toml", f"allow_login_shell = false\n{config.read_text()}")
    command = 'where; made; python -c "import shop; print(shop.__file__)"'
    made = call("member create", coding_agent=backend, worktree=True, prompt=f"Look.\nLAB:run={command}")
    said, own = until(lambda: lab.model.requests("tool_result"))[0]["results"][0], made["worktree"]
    assert f"{own}/bin/where\n{own}/.venv/bin/made\n{own}/src/shop.py" in said
    assert Path(own, ".venv/log").read_text() == f"{own}/bin/where\n"


def test_setup_installs_nothing_into_the_active_virtualenv_and_a_variable_names_the_worktrees_file(lab, team):
    team.commit({".gitignore": ".venv\n", "app.py": ""})
    lab.run(sys.executable, "-m", "venv", "--without-pip", ".venv")
    active = {"VIRTUAL_ENV": f"{lab.repo}/.venv", "PATH": f"{lab.repo}/.venv/bin:{lab.env['PATH']}"}
    team.ctx.env |= active | {"FLASK_APP": f"{lab.repo}/app.py"}
    install = (
        'python -c \'import os, site; open(site.getsitepackages()[0] + "/app", "w").write(os.environ["FLASK_APP"])\''
    )
    lab.configure(f"[workspace]\nsetup = '''test $(basename $PWD) = other || {install} '''")
    own, other = team.worker("own").path, team.worker("other").path
    assert next(own.glob(".venv/lib/*/site-packages/app")).read_text() == f"{own}/app.py"
    assert not list(lab.repo.glob(".venv/lib/*/site-packages/app")) and not (other / ".venv").exists()


def test_an_agents_own_commit_runs_hooks_from_an_ignored_folder(lab, team):
    lab.write(".husky/_/.gitignore", "*"), lab.write(".husky/_/pre-commit", "#!/bin/sh\nexit 1").chmod(0o755)
    lab.git("config", "core.hooksPath", ".husky/_")
    idea = Idea(team)
    assert lab.run("git", "commit", "--allow-empty", "-m", "A", cwd=idea.path, check=False).returncode == 1
    assert not idea.git("status", "--porcelain")


def test_an_unreadable_file_is_named(lab, team):
    (Idea(team, files={"locked": "1"}).path / "locked").chmod(0)
    # Root could read it all the same.
    powerless = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.getuid() == 0 else []
    said = lab.run(*powerless, "rostra", "workspace", "diff", "idea", check=False)
    assert said.returncode == 5 and "You may not read locked." in said.stderr and "fault" not in said.stderr
