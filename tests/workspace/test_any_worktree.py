"""Worktrees that no task owns: listed, checked, landed and cleaned like any other."""

from pathlib import Path

import pytest

from rostra.engine.context import Context
from rostra.engine.context.identity import token_hash
from rostra.engine.dispatch.invoke import invoke
from rostra.engine.fleet.members import MEMBERS
from rostra.engine.lifecycle import launch, member_worktree
from rostra.engine.workspace.lifetime import creation
from tests.conftest import each_agent
from tests.lab.lab import until
from tests.workspace.team import call

NO_BUG = '[workspace]\nvalidate = "echo checking; ! grep -r bug --include=*.txt ."'


def add_member(team, name, cwd=None, **fields):
    """An ended member, in a new worktree of its own unless `cwd` is given. Returns its folder."""
    ctx, project = team.ctx, str(team.lab.repo)
    member = launch.new_member(ctx, name=name, backend="claude", cwd=str(cwd or project), project=project, **fields)
    if cwd is None:
        member, worktree = member_worktree.reserve_for_member(ctx, *member_worktree.plan_own_worktree(ctx, member))
        creation.create_worktree(ctx, worktree)
    member.state = "exited"
    MEMBERS.insert(ctx.store, member)
    return Path(member.cwd)


def delete_member(name):
    with Context() as ctx:
        receipt, code = invoke(ctx, "member delete", {"target": name}, execute=True)
    assert code == 0, receipt
    return receipt


def listed():
    return {each["name"]: each for each in call("list")["worktrees"]}


def commit(lab, name, folder, files):
    for path, text in files.items():
        lab.write(folder / path, text)
    return call("commit", target=name, message=f"Write {', '.join(files)}")["commit"]


@pytest.mark.slow
def test_a_verdict_is_remembered_until_the_work_changes(team, lab):
    lab.configure(NO_BUG)
    folder, before = add_member(team, "ada"), team.tip()
    lab.write(folder / "a.txt", "one\nbug\n")
    assert call("check", execute=False, target="ada")["reason_code"] == "dry_run" and listed()["ada"]["check"] is None
    state = team.state()
    failed = call("check", 5, target="ada")
    assert (failed["reason_code"], failed["check"]) == ("validate_failed", "failed") and "checking" in failed["output"]
    assert "task" not in failed["message"] and team.state() == state
    row = listed()["ada"]
    assert (row["check"], row["added"], row["removed"], row["uncommitted"]) == ("failed", 2, 0, True)
    assert (row["path"], row["branch"], row["target"], row["member"]) == (str(folder), "rostra/ada", "main", "ada")
    commit(lab, "ada", folder, {"a.txt": "one\nbug\n"})
    assert (listed()["ada"]["check"], listed()["ada"]["uncommitted"]) == ("failed", False)
    assert call("integrate", 5, target="ada")["reason_code"] == "validate_failed" and team.tip() == before
    lab.write(folder / "a.txt", "one\n")
    assert listed()["ada"]["check"] is None
    assert call("check", target="ada")["check"] == listed()["ada"]["check"] == "passed" and team.tip() == before
    # It is the combined result that is checked.
    team.commit({"b.txt": "bug\n"})
    assert (listed()["ada"]["check"], listed()["ada"]["target_moved_since_check"]) == ("passed", True)
    assert call("check", 5, target="ada")["check"] == "failed"


def test_without_validate_a_check_claims_nothing(team, lab):
    lab.write(add_member(team, "ada") / "a.txt", "one\n")
    receipt = call("check", target="ada")
    assert (receipt["reason_code"], receipt["check"], listed()["ada"]["check"]) == ("no_validate", None, None)


@pytest.mark.slow
def test_a_worktree_outlives_its_member(team, lab):
    folder = add_member(team, "ada")
    lab.write(folder / "a.txt", "one\n")
    assert "workspace list" in delete_member("ada")["message"]
    assert list(listed()) == ["ada"] and listed()["ada"]["member"] is None
    assert "a.txt" in call("integrate", 5, target="ada")["message"]
    for target in ("ada", "rostra/ada", str(folder)):
        assert [each["path"] for each in call("diff", target=target)["files"]] == ["a.txt"]
    commit(lab, "ada", folder, {"a.txt": "one\n"})
    lab.write(folder / "later.txt", "later\n")
    landed = call("integrate", target="ada")
    assert (landed["files"], landed["warnings"], landed["task_id"]) == (["a.txt"], ["uncommitted_work"], None)
    assert call("integrate", target="ada")["reason_code"] == "already_integrated"
    (folder / "later.txt").unlink()
    assert len(call("clean")["removed"]) == 1 and listed() == {} and not folder.exists()
    assert call("diff", 4, target="ada")["reason_code"] == "target_not_found"


@pytest.mark.slow
def test_later_work_lands_on_top_of_a_worktrees_own_earlier_work(team, lab):
    folder = add_member(team, "ada")
    commit(lab, "ada", folder, {"a.txt": "one\n"})
    team.commit({"other.txt": "moved\n"})
    call("integrate", target="ada")
    assert (listed()["ada"]["added"], call("diff", target="ada")["files"]) == (0, [])
    commit(lab, "ada", folder, {"a.txt": "two\n"})
    row = listed()["ada"]
    assert (row["conflicts"], row["added"], row["removed"]) == ([], 1, 1)
    assert call("integrate", target="ada")["files"] == ["a.txt"] and (lab.repo / "a.txt").read_text() == "two\n"
    assert lab.git("log", "--format=%s").splitlines() == ["Write a.txt", "Write a.txt", "Change main", "Start"]
    commit(lab, "ada", folder, {"a.txt": "three\n"})
    assert call("sync", target="ada")["reason_code"] == "synced"
    call("integrate", target="ada")
    assert (lab.repo / "a.txt").read_text() == "three\n" and len(call("clean")["removed"]) == 1


@pytest.mark.slow
def test_conflicts_are_listed_and_refused(team, lab):
    for name in ("ada", "bob"):
        commit(lab, name, add_member(team, name), {"README.md": f"{name}\n"})
    assert {name: (row["conflicts"], row["conflicts_with"]) for name, row in listed().items()} == {
        "ada": (["README.md"], ["bob"]),
        "bob": (["README.md"], ["ada"]),
    }
    call("integrate", target="ada")
    for verb in ("check", "integrate"):
        refused = call(verb, 5, target="bob")
        assert refused["reason_code"] == "integration_conflict" and "workspace sync bob" in refused["message"]
    assert "main" in listed()["bob"]["conflicts_with"]


def test_a_worktree_that_the_user_made_lands_and_is_never_removed(team, lab):
    lab.configure(NO_BUG)
    folder = lab.dir / "mine"
    lab.git("worktree", "add", "-qb", "feature", folder)
    add_member(team, "home", lab.repo)
    assert listed() == {}
    add_member(team, "ada", folder)
    lab.write(folder / "a.txt", "one\n")
    row = listed()["ada"]
    assert (row["branch"], row["target"], row["made_by_hand"], row["added"]) == ("feature", "main", True, 1)
    assert call("diff", target="ada")["file_count"] == 1 and call("check", target="ada")["check"] == "passed"
    delete_member("ada")
    commit(lab, "ada", folder, {"a.txt": "one\n"})
    assert call("integrate", target="ada")["validated"] and (lab.repo / "a.txt").exists()
    assert call("clean")["removed"] == [] and folder.exists() and lab.git("branch", "--list", "feature")
    assert call("integrate", 5, target="home")["reason_code"] == "no_worktree"
    lab.git("worktree", "remove", folder)
    assert listed() == {}


def test_a_target_that_is_gone_is_named_and_another_can_be_chosen(team, lab):
    commit(lab, "ada", add_member(team, "ada"), {"a.txt": "one\n"})
    lab.git("branch", "-m", "trunk")
    assert "--onto" in call("integrate", 4, target="ada")["message"]
    assert call("integrate", target="ada", onto="trunk")["target_branch"] == listed()["ada"]["target"] == "trunk"


def test_a_task_lands_by_name_only_once_submitted_and_a_lead_lands_only_its_runs_work(team, lab):
    worker = team.submitted("ada", {"a.txt": "one\n"})
    team.worker("cy", {"c.txt": "one\n"}).commit()
    assert call("integrate", 5, target="cy")["reason_code"] == "not_submitted"
    commit(lab, "bob", add_member(team, "bob"), {"b.txt": "one\n"})
    own = {"run_id": team.run.id, "capabilities": ("workspace:*",), "token_hash": token_hash("lead")}
    add_member(team, "lead", lab.repo, **own)
    assert call("integrate", 6, token="lead", target="bob")["reason_code"] == "not_your_worktree"
    assert call("integrate", token="lead", target="ada")["assignment_id"] == worker.id and worker.assignment.integrated


@pytest.mark.agents
@each_agent(long=["opencode"])
def test_a_real_agent_takes_an_idea_to_a_landed_change_without_a_task(lab, backend):
    lab.configure(NO_BUG)

    def wrote(text):
        until(lambda: (folder / "a.txt").exists() and (folder / "a.txt").read_text() == text, "the agent's edit")

    create = ("member", "create", "ada", "--worktree", "--coding-agent", backend, "--prompt-file", "-", "-x")
    folder = Path(lab.rostra(*create, stdin="Write it.\nLAB:run=echo bug > a.txt")["worktree"])
    wrote("bug\n")
    lab.rostra("workspace", "commit", "ada", "--message", "Add a", "-x")
    assert lab.rostra("workspace", "check", "ada", "-x", code=5)["reason_code"] == "validate_failed"
    lab.rostra("handoff", "ada", "--prompt-file", "-", "-x", stdin="Mend it.\nLAB:run=echo mended > a.txt")
    wrote("mended\n")
    lab.rostra("workspace", "commit", "ada", "--message", "Mend a", "-x")
    assert lab.rostra("workspace", "integrate", "ada", "-x")["validated"]
    assert (lab.repo / "a.txt").read_text() == "mended\n"
    lab.rostra("member", "stop", "ada", "-x")
    until(lambda: lab.rostra("workspace", "clean", "-x")["removed"], "the worktree's removal")
    assert not folder.exists() and lab.rostra("workspace", "list")["worktrees"] == []
    assert lab.rostra("run", "list")["runs"] == [] and lab.rostra("task", "list")["tasks"] == []
