"""A worktree that is based on another follows it: with only its own commits, to where that one was going."""

import pytest

from tests.lab import fleet
from tests.lab.standin import use_standin
from tests.workspace.ideas import Idea, list_history


def stack(team, name, base, files):
    made = fleet.call("member create", name=name, coding_agent="standin", base=base)
    fleet.call("member stop", target=name)
    return Idea(team, name, path=made["worktree"]).commit(files, name.upper())


@pytest.fixture
def parent(team, lab):
    use_standin(lab)
    return Idea(team, "a").commit({"a": "1\n"}, "A")


@pytest.mark.parametrize(("base", "moved"), [("a", True), ("rostra/a", False)])
def test_when_the_parent_lands_its_children_land_on_main(team, lab, parent, base, moved):
    child = stack(team, "b", base, {"b": "1\n", "a": "2\n"})
    grandchild = stack(team, "c", "b", {"c": "1\n"})
    if moved:
        team.commit({"theirs": ""})
    assert "b, stacked on it, will move to main" in parent.land(execute=False, clean=True)["message"]
    assert "b now lands on main" in parent.land(clean=True)["message"]
    assert child.git("log", "--format=%s", "main..") == "B" and grandchild.git("log", "--format=%s", "main..") == "C\nB"
    assert child.land(clean=True)["files"] == ["a", "b"] and grandchild.land()["files"] == ["c"]
    assert [each for each in lab.git("log", "--format=%s").split() if len(each) == 1] == ["C", "B", "A"]


@pytest.mark.parametrize("dirty", [False, True])
def test_when_the_parent_is_discarded_none_of_it_lands_or_is_pushed(team, lab, origin, parent, dirty):
    child = stack(team, "b", "a", {"b": "1\n"}).write({"b": "2\n"} if dirty else {})
    assert "b, stacked on it" in parent.call("discard", execute=False)["message"]
    parent.call("discard")
    assert (child.path / "a").exists() == dirty and [each["path"] for each in child.call("diff")["files"]] == ["b"]
    child.call("push"), child.land()
    assert list_history(lab, "main") == list_history(lab, "rostra/b", origin) == {"README.md", "b"}


def test_a_childs_turn_is_undone_after_it_moved_onto_a_parent_that_dropped_a_line(team, lab, parent):
    lines = "".join(f"{number}\n" for number in range(9))
    parent.commit({"a": f"stray\n{lines}"})
    child = stack(team, "b", "a", {"b": "1\n"})
    child.end_turn(), child.commit({"a": f"stray\n{lines}private\n"}, "Turn").end_turn()
    parent.call("drop", path="a", added="1"), parent.land(clean=True), child.call("undo")
    assert (child.path / "a").read_text() == lines and child.land()["files"] == ["b"]
    assert not {"+stray", "+private"}.intersection(lab.git("log", "-p", "main").split())


def test_a_child_that_needs_a_discarded_parent_conflicts_and_brings_nothing_back(team, parent):
    child, before = stack(team, "b", "a", {"a": "2\n"}), team.tip()
    assert parent.call("discard")["warnings"] == ["child_not_rebased"]
    assert (child.land(5)["reason_code"], team.tip()) == ("integration_conflict", before)


def test_landing_a_child_first_says_what_that_brings_along(team, lab, parent):
    child = stack(team, "b", "a", {"b": "1\n"})
    plan = child.land(execute=False)
    assert plan["target_branch"] == "rostra/a" and "does not reach main yet" in plan["message"]
    plan = child.land(execute=False, onto="main")
    assert plan["files"] == ["a", "b"] and "That brings along 1 commit of a (a)." in plan["message"]
    child.land(onto="main", expect=plan["change_id"])
    assert parent.land()["reason_code"] == "already_integrated"


def test_a_sync_lets_a_child_keep_what_it_needs_of_a_discarded_parent(team, lab, origin, parent):
    parent.commit({"unwanted": ""}, "A2")
    child = stack(team, "b", "a", {"a": "2\n"})
    parent.call("discard")
    assert child.call("sync")["files"] == ["a"]
    assert [each["path"] for each in child.call("diff")["files"]] == ["a"]
    child.call("commit", message="Keep a")
    assert "warnings" not in child.call("push") and lab.git("log", "-1", "--format=%s", "rostra/b", cwd=origin) == "B"
    assert child.land()["files"] == ["a"] and (lab.repo / "a").read_text() == "2\n"
    assert list_history(lab, "main") == list_history(lab, "rostra/b", origin) == {"README.md", "a"}


def test_a_plain_rebase_does_not_bring_a_discarded_parent_back(team, lab, parent):
    child = stack(team, "b", "a", {"b": "1\n"}).write({"b": "2\n"})
    parent.call("discard"), team.commit({"theirs": ""})
    child.commit().git("rebase", "main")
    assert child.land()["files"] == ["b"] and "a" not in list_history(lab, "main")


def test_a_child_is_pushed_only_on_top_of_its_pushed_parent(team, lab, origin, parent):
    team.commit({"private": ""}), parent.call("sync")
    child = stack(team, "b", "a", {"b": "1\n"})
    assert "stacked on a" in child.call("push", 5)["message"]
    pushed = parent.call("push")["commit"]
    assert "warnings" not in child.call("push") and lab.git("rev-parse", "rostra/b~", cwd=origin) == pushed
    assert lab.git("ls-tree", "--name-only", "rostra/b", cwd=origin).split() == ["README.md", "a", "b"]


@pytest.mark.parametrize("how", ["drop", "undo"])
def test_a_child_does_not_bring_along_a_parent_that_has_since_taken_work_back(team, lab, parent, how):
    parent.end_turn(), parent.commit({"a": "1\nprivate\n"}, "More").end_turn()
    child = stack(team, "b", "a", {"b": "1\n"})
    parent.call("drop", path="a", added="2") if how == "drop" else parent.call("undo")
    assert "Land a first." in child.land(5, onto="main")["message"]
    parent.land(), child.land()
    assert lab.git("ls-files").split() == ["README.md", "a", "b"] and "private" not in lab.git("log", "-p", "main")


def test_a_child_brings_along_only_what_no_other_child_has_brought(team, lab, parent):
    early = stack(team, "b", "a", {"b": "1\n"})
    parent.commit({"a": "1\n2\n"}, "A2"), team.commit({"moved": ""})
    stack(team, "c", "a", {"c": "1\n"}).land(onto="main")
    assert early.land(onto="main")["files"] == ["b"]
    parent.commit({"more": "1\n"}, "A3")
    late, before = stack(team, "d", "a", {"d": "1\n"}), team.tip()
    assert "brings along 1 commit of a (more)." in late.land(execute=False, onto="main")["message"]
    assert late.land(onto="main")["files"] == ["d", "more"]
    assert lab.git("log", "--format=%s", f"{before}..main").split("\n")[1:] == ["A3"]


def test_a_parent_that_was_brought_along_has_landed(team, lab, parent):
    parent.commit({"a": "1\n2\n"}, "A2"), team.commit({"moved": ""})
    first, second = stack(team, "b", "a", {"a": "1\n2\n3\n"}), stack(team, "c", "a", {"c": "1\n"})
    first.land(onto="main")
    assert parent.call("diff")["files"] == [] and "brings along" not in second.land(execute=False)["message"]
    parent.commit({"later": ""}, "A3")
    assert (parent.land()["files"], second.land()["files"]) == (["later"], ["c"])


def test_a_child_lands_work_that_the_target_once_had_and_reverted(team, lab, parent):
    team.commit({"moved": ""})
    stack(team, "b", "a", {"b": "1\n"}).land(onto="main"), lab.git("revert", "--no-edit", "HEAD")
    assert stack(team, "c", "a", {"b": "1\n"}).land(onto="main")["files"] == ["b"]


def test_a_child_does_not_conflict_with_the_squash_of_its_parent(team, lab, parent):
    parent.commit({"a": "1\nprivate\n2\n"}, "A2").commit({"a": "1\nprivate too\n2\n3\n"}, "A3")
    parent.call("diff"), parent.call("drop", path="a", added="2")
    first, second = stack(team, "b", "a", {"b": "1\n"}), stack(team, "c", "a", {"a": "1\n2\n4\n"})
    assert "squashed" in first.land(execute=False, onto="main")["message"]
    first.land(onto="main")
    assert second.land(onto="main")["files"] == ["a"] and "private" not in lab.git("log", "-p", "main")


@pytest.mark.parametrize("synced", [False, True])
def test_a_child_does_not_go_past_a_parent_that_was_rebased(team, lab, parent, synced):
    child = stack(team, "b", "a", {"b": "1\n"})
    team.commit({"moved": ""}), parent.git("rebase", "main"), synced and child.call("sync")
    assert "--onto" not in child.land(execute=False)["message"]
    assert "were since rewritten or taken back in a." in child.land(5, onto="main")["message"]
    assert (parent.land()["files"], child.land()["files"]) == (["a"], ["b"])


def test_a_child_goes_past_only_one_parent(team, lab, parent):
    middle, last = stack(team, "b", "a", {"b": "1\n"}), stack(team, "c", "b", {"c": "1\n"})
    assert last.land(5, onto="main")["reason_code"] == "stack_too_deep"
    assert last.land(onto="rostra/a")["files"] == ["b", "c"] and middle.call("diff")["files"] == []


def test_a_parent_keeps_the_landing_that_first_brought_it_along(team, lab, parent):
    first, second = stack(team, "b", "a", {"b": "1\n"}), stack(team, "c", "a", {"c": "1\n"})
    commit = first.land(onto="main")["commit"]
    second.land(onto="main")
    assert parent.land()["commit"] == commit


@pytest.mark.parametrize(("moved", "clean"), [(False, False), (True, False), (True, True)])
def test_a_push_names_the_landed_parent_that_it_goes_without(team, lab, origin, parent, moved, clean):
    first, second = stack(team, "b", "a", {"b": "1\n"}), stack(team, "c", "a", {"c": "1\n"})
    moved and team.commit({"moved": ""})
    first.land(onto="main"), second.write({"c": "2\n"}), clean and parent.land(clean=True)
    assert " (A)" in second.call("push", execute=False)["message"].partition("It goes without")[2]
