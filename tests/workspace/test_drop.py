"""A dropped part never lands, the rest stays, and an undo brings it back."""

import random
import re

import pytest

from rostra.engine.workspace.change import hunks, inspection
from rostra.engine.workspace.worktrees import WORKTREES
from tests.lab import fleet
from tests.lab.lab import until
from tests.lab.standin import received, use_standin
from tests.workspace.ideas import STRIPE_KEY, Idea

OLD = "".join(f"{number}\n" for number in range(1, 31))
NEW = OLD.replace("\n3\n", "\nthree\nmore\n").replace("\n25\n", "\n")


@pytest.mark.parametrize("seed", range(3))
def test_taking_lines_back_gives_the_old_file_with_only_the_other_lines_changed(lab, seed):
    chance = random.Random(seed)
    for _ in range(25):
        old, new = (
            b"".join(chance.choices([b"a\n", b"b\r\n", b"\n", b"@@ -1 +1\n", b"-\xff\r"], k=chance.randrange(25)))
            for _ in "ab"
        )
        (lab.dir / "old").write_bytes(old), (lab.dir / "new").write_bytes(new)
        lab.run("git", "diff", "--no-index", "--output=patch", "old", "new", cwd=lab.dir, check=False)
        lines = hunks.list_changed_lines((lab.dir / "patch").read_bytes())
        assert hunks.take_back(old, new, lines) == old and hunks.take_back(old, new, []) == new
        some = [each for each in lines if chance.random() < 0.5]
        left = len(hunks.split_lines(new)) + sum(-1 if each.is_added else 1 for each in some)
        assert len(hunks.split_lines(hunks.take_back(old, new, some))) == left


@pytest.mark.parametrize("state", ["uncommitted", "staged", "committed"])
def test_a_hunk_and_a_file_are_dropped_and_brought_back(lab, team, state):
    team.commit({"a": OLD})
    idea = Idea(team, files={"a": NEW, "stray": "1\n", "kept": "1\n"})
    idea.git("add", "-A") if state == "staged" else idea.commit() if state == "committed" else None
    idea.end_turn(), idea.call("diff")
    before = team.state()
    assert "drop 3 changed lines of a" in idea.call("drop", path="a", hunk=1, execute=False)["message"]
    assert team.state() == before and (idea.path / "a").read_text() == NEW
    idea.call("drop", path="a", hunk=1), idea.call("drop", path="./stray")
    wanted = OLD.replace("\n25\n", "\n")
    assert (idea.path / "a").read_text() == wanted and "stray" not in idea.git("ls-files", "-co")
    assert "three" not in idea.git("show", "HEAD:a") + idea.git("show", ":a")
    assert idea.call("undo")["message"] == "Brought back the new file stray." and (idea.path / "stray").exists()
    idea.call("drop", path="stray"), idea.land(commit=state != "committed")
    assert (lab.repo / "a").read_text() == wanted and not re.search("stray|three", lab.git("log", "-p", "main"))


def test_lines_a_deletion_a_rename_and_a_binary_file_are_dropped(team):
    team.commit({"a": OLD, "gone": "1\n", "old": OLD + "x\n"})
    idea = Idea(team).commit({"a": NEW, "gone": None, "old": None, "moved": OLD + "x\n", "image": "\0"})
    idea.write({"a": NEW.replace("more", "most")}).call("drop", path="a", added="4", removed="20-30")
    assert (idea.path / "a").read_text() == OLD.replace("\n3\n", "\nthree\n") and "more" not in idea.git(
        "show", "HEAD:a"
    )
    assert idea.call("drop", 4, path="image", hunk=1)["reason_code"] == "hunk_not_found"
    for path in ("gone", "moved", "image"):
        idea.call("drop", path=path)
    assert [each["path"] for each in idea.call("diff")["files"]] == ["a"] and not idea.git("status", "--porcelain")


def test_it_is_refused_for_a_file_that_has_changed_since_it_was_shown(team):
    team.commit({"a": OLD})
    idea = Idea(team, files={"a": NEW, "b": "1\n"})
    shown = idea.call("diff")["change_id"]
    idea.write({"a": "first\n" + NEW})
    assert idea.call("drop", 5, path="a", hunk=1)["reason_code"] == "file_changed"
    idea.call("diff")
    assert idea.call("drop", 5, path="a", expect=shown)["reason_code"] == "file_changed"
    idea.call("drop", path="b", expect=shown)
    for code, wrong in ((4, {"path": "README.md"}), (2, {"path": "../a"}), (2, {"path": "a", "added": "x"})):
        idea.call("drop", code, **wrong)
    assert (idea.path / "a").read_text() == "first\n" + NEW


@pytest.mark.slow
def test_the_agent_is_told_with_its_next_prompt_and_never_during_a_turn(lab):
    use_standin(lab)
    folder = fleet.call("member create", name="ada", coding_agent="standin", worktree=True)["cwd"]
    lab.write(f"{folder}/stray", "1\n"), lab.write(f"{folder}/wanted", "1\n")
    for path in ("stray", "wanted"):
        fleet.call("workspace drop", target="ada", path=path)
    fleet.call("workspace undo", target="ada"), fleet.free("ada"), fleet.hand("ada", "LAB:slow=60", wait=0)
    (prompt,) = until(lambda: received(lab))
    assert "LAB:slow=60" in str(prompt) and "dropped the new file stray" in str(prompt) and "wanted" not in str(prompt)
    fleet.reach("ada", state="busy")
    assert fleet.call("workspace drop", 5, target="ada", path="wanted")["reason_code"] == "member_busy"


@pytest.mark.parametrize("between", ["nothing", "sync", "rename", "neighbour", "key"])
def test_dropped_lines_are_in_no_commit_that_leaves_and_each_commit_keeps_the_rest(lab, team, origin, between):
    team.commit({"a": OLD}), lab.git("push", "-q")
    first = OLD.replace("\n3\n", "\n3\nprivate\n").replace("\n15\n", "\nfifteen\n")
    idea, name = Idea(team).commit({"a": first + (f"{STRIPE_KEY}\n" if between == "key" else "")}, "First"), "a"
    second = first.replace("\n25\n", "\nlater\n")
    idea.commit({"a": second.replace("private", "private\nmore") if between == "neighbour" else second}, "Second")
    if between == "sync":
        team.commit({"a": OLD.replace("\n20\n", "\ntwenty\n")}), lab.git("push", "-q"), idea.call("sync")
    if between == "rename":
        idea.git("mv", "a", name := "b"), idea.commit(message="Rename")
    idea.call("drop", path=name, added="4")
    idea.call("push"), idea.land()
    for cwd, branch in ((None, "main"), (origin, "rostra/idea")):
        history = lab.git("log", "-p", "-m", branch, cwd=cwd)
        assert "private" not in history and STRIPE_KEY not in history and "Drop" not in history
        assert "fifteen" in history and "later" in history
        if between == "neighbour":
            assert lab.git("log", "-1", "--format=%B", branch, cwd=cwd).split() == ["First", "Second"]
        elif between != "key":
            assert lab.git("log", "--format=%s", "-Slater", "--reverse", branch, cwd=cwd).split()[0] == "Second"


def test_an_undone_turn_is_in_no_commit_although_later_edits_were_committed(lab, team):
    team.commit({"a": OLD})
    idea = Idea(team).commit({"a": (turn := OLD.replace("\n3\n", "\nprivate\n"))}, "Turn")
    idea.end_turn()
    idea.commit({"a": turn + "mine\n"}, "Mine").call("undo"), idea.land(commit=False)
    assert (lab.repo / "a").read_text() == OLD + "mine\n" and "private" not in lab.git("log", "-p", "main")


@pytest.mark.parametrize("how", ["committed", "uncommitted", "cut first"])
@pytest.mark.parametrize("moved", [{"a": OLD + "kept\n private # now\n"}, {"a": OLD + "kept\n", "b": "private\n"}])
def test_a_dropped_line_is_left_out_where_it_stood_before_it_was_moved(lab, team, origin, moved, how):
    team.commit({"a": OLD}), lab.git("push", "-q")
    idea = Idea(team).commit({"a": f"private\n{OLD}kept\n"}, "First")
    if how == "cut first":
        idea.commit({"a": f"{OLD}kept\n"}, "Cut")
    idea.commit(moved, "Move") if how == "committed" else idea.write(moved)
    idea.call("drop", **{"path": "b"} if "b" in moved else {"path": "a", "added": "32"})
    if how == "uncommitted":
        idea.commit()
    plan = idea.call("push", execute=False)
    assert "so they are squashed" in plan["message"] and idea.call("push")["commit"] == plan["commit"]
    assert idea.commit({"c": ""}, "Later").call("push")["before"] == plan["commit"]
    idea.land()
    for cwd, branch in ((None, "main"), (origin, "rostra/idea")):
        assert lab.git("show", f"{branch}:a", cwd=cwd).split() == [*OLD.split(), "kept"]
        assert "private" not in (history := lab.git("log", "-p", branch, cwd=cwd)) and "First" in history


def test_a_dropped_line_is_left_out_under_the_name_that_its_file_had_before(lab, team):
    idea = Idea(team).commit({"f": "d = 1\nprivate = 'pw-five'\ne = 2\n"}, "First")
    idea.commit({"f": None, "g": "d = 1\nprivate = 'pw-five'\ne = 22\n"}, "Rename").call("drop", path="g", added="2")
    assert "keeps them apart" not in idea.land(execute=False)["message"]
    assert idea.land()["files"] == ["g"] and "private" not in lab.git("log", "-p", "main")


@pytest.mark.parametrize("drop", ["never", "before", "after"])
def test_a_commit_keeps_its_message_and_loses_a_dropped_line_when_main_renames_its_file(lab, team, origin, drop):
    team.commit({"a": OLD})
    idea = Idea(team).commit({"a": OLD + "kept\n" + ("" if drop == "never" else "private\n")}, "Keep")
    if drop == "before":
        idea.call("drop", path="a", added="32")
    lab.git("mv", "a", "b"), lab.git("commit", "-qm", "Rename"), lab.git("push", "-q"), idea.call("sync")
    if drop == "after":
        idea.call("drop", path="b", added="32")
    idea.call("push"), idea.land()
    assert lab.git("log", "-2", "--format=%s").split() == ["Keep", "Rename"]
    for cwd, branch in ((None, "main"), (origin, "rostra/idea")):
        assert "private" not in (history := lab.git("log", "-p", "-m", branch, cwd=cwd)) and "Keep" in history


def test_commits_stay_apart_when_another_file_keeps_a_word_of_the_dropped_line(lab, team):
    team.commit({"a": OLD})
    idea = Idea(team).commit({"a": f"private total\n{OLD}kept\n", "b": "total\n"}, "First").commit({"c": ""}, "Second")
    idea.call("drop", path="a", added="1"), idea.land()
    assert lab.git("log", "-2", "--format=%s").split() == ["Second", "First"] and "private" not in lab.git("log", "-p")


def test_a_moved_line_is_left_out_although_another_changed_file_always_had_its_words(lab, team):
    team.commit({"a": OLD, "b": "no private\n"})
    idea = Idea(team).commit({"a": f"private\n{OLD}kept\n", "b": "no private\nmore\n"}, "First")
    idea.commit({"a": f"{OLD}kept\nprivate\n"}, "Move").call("drop", path="a", added="32"), idea.land()
    assert "+private" not in lab.git("log", "-p") and (lab.repo / "a").read_text() == f"{OLD}kept\n"


@pytest.mark.parametrize("kind", ["env", "large", "link"])
def test_an_earlier_version_that_the_inspection_would_stop_is_in_no_commit(lab, team, kind):
    idea, name = Idea(team), ".env" if kind == "env" else "data"
    if kind == "link":
        (idea.path / name).symlink_to("/etc/hostname")
    else:
        idea.write({name: "x" * (inspection.LARGE_BYTES + 1) if kind == "large" else "HOST=private\n"})
    earlier = idea.commit({"a": ""}, "First").git("rev-parse", f"HEAD:{name}")
    idea.write({name: None}).commit({name: "HOST=example\n", "b": ""}, "Second").land(
        allow=[name] if kind == "env" else []
    )
    assert earlier not in lab.git("rev-list", "--objects", "main") and (lab.repo / name).read_text() == "HOST=example\n"


def test_a_key_that_an_undo_put_back_is_in_no_commit_once_it_is_removed_again(lab, team):
    team.commit({"a": OLD})
    idea = Idea(team)
    idea.commit({"a": f"{STRIPE_KEY}\n{OLD}"}, "First").end_turn()
    idea.commit({"a": f"removed\n{OLD}"}, "Second").end_turn()
    idea.commit({"a": f"removed\n{OLD}kept\n"}, "Third").call("undo")
    assert STRIPE_KEY in idea.git("show", "HEAD:a")
    idea.commit({"a": f"{OLD}kept\nlast\n"}, "Fourth").land()
    assert STRIPE_KEY not in lab.git("log", "-p") and (lab.repo / "a").read_text() == f"{OLD}kept\nlast\n"


def test_a_new_file_stays_in_its_commit_under_the_name_that_it_had_there(lab, team):
    Idea(team).commit({"f": OLD}, "First").commit({"f": None, "g": OLD}, "Rename").land()
    assert lab.git("log", "-2", "--format=%s", "--name-status").split() == [
        "Rename",
        "R100",
        "f",
        "g",
        "First",
        "A",
        "f",
    ]


def test_a_stray_file_is_dropped_from_commits_that_stay_apart(lab, team):
    idea = (
        Idea(team)
        .commit({"a": "draft\n", "stray": "one\n"}, "First")
        .commit({"a": "final\n", "stray": "two\n"}, "Second")
    )
    idea.call("drop", path="stray"), idea.land()
    assert lab.git("log", "--format=%s", "--name-only").split() == ["Second", "a", "First", "a", "Start", "README.md"]


@pytest.mark.parametrize("seed", range(4))
def test_after_any_edits_syncs_and_drops_the_files_land_and_no_dropped_word_does(lab, team, origin, seed):
    chance, rows, dropped = random.Random(seed), {"a": OLD.split(), "b": []}, []
    team.commit({"a": OLD, "b": ""}), lab.git("push", "-q")
    idea = Idea(team)
    for step in range(12):
        lines, other = (rows[chance.choice(list(rows))] for _ in "12")
        own = [(name, at) for name in rows for at, line in enumerate(rows[name]) if line.startswith("w")]
        action = chance.choice(["add", "add", "move", "drop", "drop", "rename", "sync"]) if own else "add"
        if action == "add":
            lines.insert(chance.randint(0, len(lines)), f"w{step}x")
        elif action == "move":
            name, at = chance.choice(own)
            other.insert(chance.randint(0, len(other)), rows[name].pop(at) + chance.choice(["", " # moved"]))
        elif action == "rename":
            rows[f"r{step}"] = rows.pop(name := chance.choice(own)[0])
            idea.write({name: None})
        elif action == "drop":
            name, at = chance.choice(own)
            idea.call("drop", path=name, added=str(at + 1)), dropped.append(rows[name].pop(at).split()[0])
        else:
            team.commit({f"main{step}": ""}), lab.git("push", "-q"), idea.commit().call("sync")
        idea.write(files := {name: "".join(f"{line}\n" for line in rows[name]) for name in rows})
        if chance.random() < 0.7:
            idea.commit(message=f"Step {step}")
    idea.commit({"end": ""}).call("push"), idea.land()
    for cwd, branch in ((None, "main"), (origin, "rostra/idea")):
        assert all(lab.git("show", f"{branch}:{name}", cwd=cwd).split() == files[name].split() for name in files)
        history = lab.git("log", "-p", "-m", branch, cwd=cwd)
        assert not [word for word in dropped if word in history]


def commit_long_ago(lab, idea, message):
    lab.run("git", "commit", "-qam", message, cwd=idea.path, env={"GIT_COMMITTER_DATE": "2020-01-01T00:00:00Z"})


def test_an_undone_turn_is_in_no_commit_on_a_branch_that_cannot_be_moved_back(lab, team):
    idea = Idea(team).commit({"a": "1\n"})
    WORKTREES.update(team.ctx.store, idea.worktree, made_branch=False)
    idea.end_turn(), commit_long_ago(lab, idea.write({"a": "1\nprivate\n"}), "Old"), idea.end_turn()
    old = idea.git("rev-parse", "HEAD")
    assert "and add a commit that does so" in idea.call("undo", execute=False)["message"]
    idea.call("undo"), idea.commit({"a": "1\n2\n"}, "Later").land()
    assert old in idea.git("rev-list", "HEAD") and "private" not in lab.git("log", "-p", "main")


def test_an_undo_is_refused_where_it_cannot_take_commits_back(lab, team):
    idea = Idea(team).commit({"a": "1\n"})
    idea.end_turn(), idea.commit({"a": "1\nprivate\n"}).git("bisect", "start"), idea.end_turn()
    assert idea.call("undo", 5)["reason_code"] == "operation_in_progress"
    idea.git("bisect", "reset"), idea.git("switch", "-qc", "other", "main")
    commit_long_ago(lab, idea.write({"README.md": "other\n"}), "Old"), idea.end_turn()
    assert "Switch back" in idea.call("undo", 5)["message"] and idea.git("status", "--short") == ""
