"""Pushing to a plain git remote, and starting from it."""

import os

import pytest

from rostra.engine.config import roles
from rostra.engine.context.identity import has_capability, token_hash
from tests.forge.work import clone, commit, make_worktree, push_as_colleague, remote_tip
from tests.lab.fleet import call
from tests.lab.standin import use_standin

pytestmark = pytest.mark.usefixtures("unsupervised", "origin")


@pytest.fixture
def origin(lab):
    lab.git("init", "-q", "--bare", bare := lab.dir / "origin.git")
    lab.git("config", "--global", f"url.{bare}.insteadOf", url := "https://git.example.invalid/team/shop.git")
    lab.git("remote", "add", "origin", url)
    lab.git("push", "-qu", "origin", "main")
    return bare


def push(name="one", code=0, **options):
    return call("workspace push", code, target=name, **options)


@pytest.mark.slow
def test_it_replaces_its_own_commits_and_never_those_of_others(lab):
    path = make_worktree(lab, "one")
    assert push(code=5)["reason_code"] == "nothing_to_push"
    first = commit(lab, path, {"a": "1"})
    assert push(execute=False)["branch"] == "rostra/one" and not remote_tip(lab, "rostra/one")
    assert push()["commit"] == remote_tip(lab, "rostra/one") == first
    assert push()["reason_code"] == "already_pushed"
    lab.git("commit", "-q", "--amend", "-m", "Reworded", cwd=path)
    assert push()["before"] == first != remote_tip(lab, "rostra/one")

    theirs, ours = push_as_colleague(lab, "rostra/one", {"b": "2"}), commit(lab, path, {"c": "3"})
    lab.git("fetch", "-q")
    assert push(code=5)["reason_code"] == "remote_has_other_commits" and remote_tip(lab, "rostra/one") == theirs
    call("workspace sync", target="one", source="pushed")
    merged = push()["commit"]
    # Rostra pushed this tip, but it holds the colleague's commit.
    lab.git("reset", "-q", "--hard", ours, cwd=path)
    assert push(code=5)["reason_code"] == "remote_has_other_commits" and remote_tip(lab, "rostra/one") == merged
    assert push(code=5, branch="main")["reason_code"] == "push_to_target"
    assert push(branch="elsewhere")["commit"] == remote_tip(lab, "elsewhere") == ours
    assert call("pr create", 5, target="one")["reason_code"] == "unknown_forge"


def test_a_name_that_an_earlier_worktree_pushed_is_numbered(lab):
    make_worktree(lab, "one", {"a": "1"})
    first = push()["commit"]
    call("workspace discard", target="one")
    call("member delete", target="one")
    make_worktree(lab, "one", {"b": "2"})
    assert push()["branch"] == "rostra/one-2" and remote_tip(lab, "rostra/one") == first


def test_the_users_hook_runs_and_the_worktrees_does_not(lab):
    lab.git("config", "core.hooksPath", ".hooks")
    path = make_worktree(lab, "one", {"a": "1"})
    os.chmod(lab.write(path / ".hooks/pre-push", f"#!/bin/sh\ntouch {lab.dir}/ran\n"), 0o755)
    os.chmod(hook := lab.write(".hooks/pre-push", "#!/bin/sh\necho Found a secret >&2; exit 1\n"), 0o755)
    assert "Found a secret" in push(code=5)["message"] and not remote_tip(lab, "rostra/one")
    hook.unlink()
    assert push()["remote_mutated"] and not (lab.dir / "ran").exists()


@pytest.mark.slow
def test_ssh_gets_the_users_agent_and_a_prompt_cannot_hang(lab, monkeypatch):
    make_worktree(lab, "one", {"a": "1"})
    lab.git("remote", "set-url", "origin", "git@git.example.invalid:team/shop.git")
    script = (
        f'#!/bin/sh\necho "$SSH_AUTH_SOCK $SSH_ASKPASS_REQUIRE" > {lab.dir}/seen\nread -r x < /dev/tty || sleep 600\n'
    )
    os.chmod(ssh := lab.write(lab.dir / "ssh", script), 0o755)
    monkeypatch.setenv("GIT_SSH_COMMAND", str(ssh))
    monkeypatch.setenv("SSH_AUTH_SOCK", str(lab.dir / "agent"))
    lab.configure("[forge]\ntimeout_seconds = 3")
    assert push(code=7)["reason_code"] == "remote_timeout"
    assert (lab.dir / "seen").read_text() == f"{lab.dir}/agent never\n"


def test_no_built_in_role_may_push_or_merge(lab):
    for role in roles.BUILT_IN.values():
        assert not any(
            has_capability(role.capabilities, each) for each in ("remote:push", "forge:create", "forge:merge")
        )
    held = {"state": "idle", "capabilities": ("workspace:*", "member:*", "task:*"), "token_hash": token_hash("a")}
    make_worktree(lab, "one", {"a": "1"}, **held)
    for verb in ("workspace push", "pr create", "pr merge", "pr forward"):
        assert call(verb, 6, token="a")["reason_code"] == "capability_denied"
    make_worktree(lab, "two", {"a": "1"}, state="idle", capabilities=("remote:push",), token_hash=token_hash("b"))
    assert push(None, 6, token="b", branch="release")["reason_code"] == "capability_denied"
    assert push(None, token="b")["remote_mutated"]


@pytest.mark.slow
def test_work_starts_from_the_upstream_and_lands_without_rewriting_it(lab):
    use_standin(lab)
    lab.configure("[workspace]\nvalidate = 'true'")
    commit(lab, folder := clone(lab), {"theirs": "1\n"})
    lab.run(
        "sh", "-c", "git switch -qc side HEAD~ && git commit -q --allow-empty -m Side && git switch -q -", cwd=folder
    )
    lab.run("sh", "-c", "git merge -q --no-edit side && git push -q", cwd=folder)
    call("task create", title="Anything")
    assert "main is behind origin/main" in call("run drive", execute=False)["message"]

    lab.configure('[forge]\nstart_from = "upstream"')
    made = call("member create", name="one", coding_agent="standin", worktree=True, wait=0)
    assert "3 commits behind origin/main" in made["message"]
    ours = commit(lab, made["worktree"], {"ours": "1\n"})
    assert [each["path"] for each in call("workspace diff", target="one")["files"]] == ["ours"]
    assert call("workspace list")["worktrees"][0]["added"] == 1
    call("workspace integrate", target="one")
    assert lab.git("rev-parse", "main") == ours
    lab.git("push", "-q")
