"""The inspection stops what must not leave. Everything else is shown and passed on as it was written."""

import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rostra.engine.system.redaction import redact
from rostra.engine.work.result import feedback
from rostra.engine.work.worktree_lookup import find_place
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.change import inspection
from tests.lab import fleet
from tests.workspace.ideas import STRIPE_KEY, Idea, list_history

CODE = [
    "token = verify(h)",
    "token = decode_unverified(h)",
    "password = request.form['password']",
    "api_key: str = os.environ['API_KEY']",
    "secret = load_secret_from_vault(path)",
    "The bearer of the token: anyone who has it.",
    "headers = {'Authorization': f'Bearer {token}'}",
]


def test_code_and_prose_are_shown_as_written(team):
    team.commit({"auth.py": f"{CODE[0]}\n"})
    text = Idea(team, files={"auth.py": "\n".join(CODE[1:]) + "\n"}).call("diff")["text"]
    assert f"-{CODE[0]}" in text and all(f"+{line}" in text for line in CODE[1:])
    assert [redact(line) for line in CODE] == CODE


def test_a_key_is_marked_in_the_review_and_stopped_on_every_way_out(team, lab, origin):
    idea, before = Idea(team, files={"pay.py": f'import os\nSTRIPE = "{STRIPE_KEY}"\n'}), team.tip()
    diff = idea.call("diff")
    assert [(each["path"], each["line"]) for each in diff["findings"]] == [("pay.py", 2)]
    refusals = [idea.call("commit", 5, message="Pay"), idea.land(5), idea.land(5, execute=False)]
    idea.commit()
    refusals += [idea.land(5), idea.land(5, no_validate=True), idea.call("push", 5)]
    for each in refusals:
        assert each["reason_code"] == "inspection_stopped" and "pay.py has a key on line 2" in each["message"]
    assert STRIPE_KEY not in str([diff, refusals])
    assert team.tip() == before and lab.git("branch", cwd=origin) == "* main"


def test_an_env_file_a_dump_and_a_link_are_stopped_by_name(team, lab):
    idea = Idea(team, files={".env.local": "A=1", ".env.example": "A=", "a.py": "", "dump.sql": ""})
    os.truncate(idea.path / "dump.sql", 120 * 1024**2)
    (idea.path / "out").symlink_to("../../secret")
    (idea.path / "in").symlink_to("a.py")
    refusal = idea.land(5)
    found = [(each["path"], each["kind"]) for each in refusal["findings"]]
    assert found == [(".env.local", "env_file"), ("dump.sql", "large_file"), ("out", "outside_link")]
    assert "dump.sql has 120.0 MiB" in refusal["message"] and idea.git("log", "--format=%s") == "Start"
    assert int(lab.git("count-objects").split()[0]) < 20 and idea.git("diff", "--cached", "--name-only") == ""


def test_only_the_operator_allows_and_that_is_remembered_for_that_key_alone(team):
    worker = team.worker("one", {"test_pay.py": f"KEY = '{STRIPE_KEY}'\n"})
    assert worker.call("commit", 6, message="Pay", allow=["test_pay.py"])["reason_code"] == "capability_denied"
    idea = Idea(team, files={"test_pay.py": f"KEY = '{STRIPE_KEY}'\n"})
    idea.land(execute=False, allow=["./test_pay.py"])
    idea.land(5)
    idea.call("commit", message="Pay", allow=["test_pay.py"])
    assert idea.call("diff")["findings"] == [] and idea.land()["files"] == ["test_pay.py"]
    fleet.call("workspace commit", target="one", message="The same key")
    other = STRIPE_KEY[:-4] + "Zq81"
    assert idea.write({"test_pay.py": f"KEY = '{other}'\n"}).land(5)["reason_code"] == "inspection_stopped"


def test_a_key_that_main_has_already_stops_no_edit_or_move_of_its_file(team):
    team.commit({"old.py": f"KEY = '{STRIPE_KEY}'\n" + "more\n" * 20, ".env": "A=1"})
    idea = Idea(team)
    idea.git("mv", ".env", ".env.test")
    idea.git("mv", "old.py", "new.py")
    idea.write({"new.py": "first\n" + (idea.path / "new.py").read_text()}).land()


def test_no_attribute_hides_a_key(team):
    idea = Idea(team, files={".gitattributes": "*.dat -diff binary\n", "a.dat": f"\0{STRIPE_KEY}\n"})
    (idea.path / "a.ps1").write_text(f"$key = '{STRIPE_KEY}'\r\n", encoding="utf-16")
    assert idea.land(5)["files"] == ["a.dat", "a.ps1"]
    refusal = idea.land(5, allow=[str(idea.path / "a.dat"), "a.ps"])
    assert refusal["files"] == ["a.ps1"] and "Nothing was found in a.ps." in refusal["message"]


def test_what_was_undone_is_in_no_commit_that_leaves(team, lab, origin):
    idea = Idea(team).commit({"feature": "1"}, "Feature")
    idea.end_turn()
    idea.commit({"customers.csv": "private"}, "Add the customers").end_turn()
    assert idea.call("undo")["files"] == ["customers.csv"]
    idea.call("push"), idea.land()
    for cwd, branch in ((None, "main"), (origin, "rostra/idea")):
        assert list_history(lab, branch, cwd) == {"README.md", "feature"}
        assert lab.git("log", "--format=%s", branch, cwd=cwd).split() == ["Feature", "Start"]


@pytest.mark.parametrize("strategy", ["rebase", "merge"])
def test_nor_is_what_a_later_commit_dropped(team, lab, origin, strategy):
    idea = Idea(team).commit({"pay.py": f"KEY = '{STRIPE_KEY}'\n", "customers.csv": "x", "a": "1"}, "First")
    idea.commit({"pay.py": "KEY = None\n", "customers.csv": None}, f"Remove {STRIPE_KEY}")
    own, plan = idea.git("rev-parse", "HEAD"), idea.call("push", execute=False)
    assert plan["withheld"] == ["customers.csv", "pay.py"] and idea.call("push")["commit"] == plan["commit"]
    assert idea.call("push")["reason_code"] == "already_pushed"
    assert "once held in customers.csv, pay.py" in idea.land(execute=False)["message"]
    assert idea.commit({"b": ""}).call("push")["before"] == plan["commit"]
    assert lab.git("rev-parse", "rostra/idea~", cwd=origin) == plan["commit"]
    idea.land(strategy=strategy)
    for cwd, branch in ((None, "main"), (origin, "rostra/idea")):
        assert list_history(lab, branch, cwd) == {"README.md", "pay.py", "a", "b"}
        assert STRIPE_KEY not in lab.git("log", "-p", branch, cwd=cwd)
    assert idea.git("rev-parse", "HEAD~") == own
    assert idea.write({"pay.py": "KEY = 0\n"}).land(clean=True)["removed"]
    assert "customers.csv" not in list_history(lab, "main")


def test_a_commit_of_yours_that_was_never_pushed_does_not_go_along(team, lab, origin):
    team.commit({"private": "x\n" * 24}, "Private")
    idea = Idea(team).commit({"feature": "x\n" * 8}, "Feature")
    assert "without 1 commit that origin/main lacks: " in idea.call("push")["message"]
    assert lab.git("log", "--format=%s", "rostra/idea", cwd=origin).split() == ["Feature", "Start"]
    assert lab.git("diff", "--shortstat", "main...rostra/idea", cwd=origin).strip() == "1 file changed, 8 insertions(+)"
    before, refusal = lab.git("rev-parse", "rostra/idea", cwd=origin), idea.commit({"private": "y"}).call("push", 5)
    assert refusal["reason_code"] == "needs_unpushed_commit" and "(Private)" in refusal["message"]
    assert lab.git("rev-parse", "rostra/idea", cwd=origin) == before
    lab.git("push", "-q")
    assert idea.call("push")["commit"] == idea.git("rev-parse", "HEAD")


@given(st.lists(st.sampled_from(["a", "b", "..", "."]), min_size=1, max_size=5), st.integers(0, 3))
def test_a_link_that_passes_stays_inside(parts, depth):
    folder = "d/" * depth
    if not inspection.leaves_repository(f"{folder}link", "/".join(parts)):
        assert not os.path.normpath(folder + "/".join(parts)).startswith("..")


@pytest.mark.parametrize("synced", [False, True])
@pytest.mark.parametrize("stacked", [False, True])
def test_work_on_top_of_a_pushed_landing_goes_as_ordinary_commits(team, lab, origin, synced, stacked):
    first = idea = Idea(team).commit({"a": "1\n"}, "One")
    if stacked:
        idea = Idea(team, "child")
        idea.git("reset", "--hard", "rostra/idea"), worktrees.set_target(team.ctx, idea.worktree, "rostra/idea")
        idea.write({"uncommitted": ""})
    team.commit({"other": ""}), first.land()
    idea.commit({"a": "1\n2\n"}, "Two").commit({"b": ""}, "Three")
    assert idea.call("push", 5)["reason_code"] == "needs_unpushed_commit"
    lab.git("push", "-q", "origin", "main")
    if synced:
        idea.call("sync")
    branch = idea.call("push")["branch"]
    assert lab.git("log", "--format=%s", f"main..{branch}", cwd=origin).split() == ["Three", "Two"]
    assert idea.commit({"c": ""}, "Four").call("push")["before"] == lab.git("rev-parse", f"{branch}~", cwd=origin)


@pytest.mark.parametrize("syncs", ["", "before", "after", "before after"])
@pytest.mark.parametrize(("strategy", "moved"), [("rebase", False), ("rebase", True), ("merge", True)])
@pytest.mark.slow
def test_a_landing_stays_landed_when_a_pull_rewrites_it(team, lab, origin, strategy, moved, syncs):
    lab.git("switch", "-qc", "colleague"), team.commit({"theirs": ""})
    lab.git("push", "-q", "origin", "colleague:main"), lab.git("switch", "-q", "main")
    idea = Idea(team).commit({"a": "1\n"}, "One").commit({"mistake": ""}, "Mistake")
    if moved:
        team.commit({"other": ""})
    idea.land(strategy=strategy)
    if "before" in syncs:
        team.commit({"more": ""}), idea.call("sync")
    lab.git("pull", "-q", "--rebase"), lab.git("rm", "mistake"), lab.git("commit", "-qm", "Revert"), lab.git("push")
    assert not idea.call("diff")["files"]
    idea.commit({"a": "1\n2\n"}, "Two")
    if "after" in syncs:
        idea.call("sync")
    branch = idea.call("push")["branch"]
    assert lab.git("log", "--no-merges", "--format=%s", f"main..{branch}", cwd=origin) == "Two"
    assert idea.land()["files"] == ["a"] and lab.git("log", "--format=%s", "origin/main..main") == "Two"


@pytest.mark.parametrize("private", [None, "edit", "rename"])
def test_a_key_that_was_taken_out_leaves_the_rest_of_its_commit_in_place(team, lab, origin, private):
    lines = "".join(f"line {number}\n" for number in range(30))
    team.commit({"pay.py": lines}), lab.git("push")
    name, lines = "paid.py" if private == "rename" else "pay.py", f"private\n{lines}" if private else lines
    if private:
        lab.git("rm", "-q", "pay.py"), team.commit({name: lines})
    idea = Idea(team).commit({name: f"{lines}feature\nKEY = '{STRIPE_KEY}'\n"}, "Feature")
    branch = idea.commit({name: f"{lines}feature\n"}, "Drop").call("push")["branch"]
    log = lab.git("log", "-p", "--format=%s", f"main..{branch}", cwd=origin)
    assert log.startswith("Feature") and "+feature" in log and STRIPE_KEY not in log and "private" not in log


def test_a_second_push_is_rebuilt_on_a_landing_that_was_pushed_since(team, lab, origin):
    idea = Idea(team).commit({"a": "a"}, "A")
    lab.git("switch", "-qc", "colleague"), team.commit({"theirs": ""})
    lab.git("push", "-q", "origin", "colleague:main"), lab.git("switch", "-q", "main")
    idea.land(), lab.git("pull", "-q", "--rebase"), idea.commit({"b": "b"}, "B").call("push")
    idea.commit({"c": "c"}, "C"), lab.git("push"), idea.call("sync")
    log = lab.git("log", "--format=%s", "--name-only", f"main..{idea.call('push')['branch']}", cwd=origin)
    assert log.split() == ["C", "c", "B", "b"]


@pytest.mark.parametrize("synced", [False, True])
@pytest.mark.parametrize("moved", [False, True])
def test_only_the_part_of_a_landing_that_a_pull_skipped_counts_as_new(team, lab, origin, moved, synced):
    idea = Idea(team).commit({"b": "b"}, "B").commit({"a": "a"}, "A")
    lab.git("switch", "-qc", "colleague"), team.commit({"a": "theirs"})
    lab.git("push", "-q", "origin", "colleague:main"), lab.git("switch", "-q", "main")
    if moved:
        team.commit({"other": ""})
    idea.land(), lab.git("rm", "b"), lab.git("commit", "-qm", "Revert B")
    if synced:
        idea.call("sync")
    lab.run("sh", "-c", "git pull --rebase || git rebase --skip")
    assert [each["path"] for each in idea.call("diff")["files"]] == ["a"]
    idea.call("sync"), idea.commit({"a": "both"}, "Resolve")
    assert "<<<" not in idea.call("diff")["text"] and idea.land()["files"] == ["a"]


def test_a_merge_by_hand_with_a_changed_landing_shows_no_markers(team, lab):
    idea = Idea(team).commit({"a": "1\n"})
    team.commit({"other": ""}), idea.land(), team.commit({"a": "2\n"})
    lab.run("git", "merge", "main", cwd=idea.path, check=False), idea.commit({"a": "2\n3\n"}, "Resolve")
    assert "<<<" not in idea.call("diff")["text"] and idea.land()["files"] == ["a"]
    assert (lab.repo / "a").read_text() == "2\n3\n"


@pytest.mark.parametrize("original", [None, "old\n"])
def test_a_file_that_was_taken_back_stays_out_when_it_is_written_again(team, lab, original):
    if original:
        team.commit({"notes": original})
    idea = Idea(team).commit({"notes": "private\n", "a": ""}, "First").commit({"notes": original}, "Drop")
    assert idea.commit({"notes": "public\n"}, "Again").land()["withheld"] == ["notes"]
    assert "private" not in lab.git("log", "-p") and lab.git("log", "-2", "--format=%s").split() == ["Again", "First"]


def test_a_checks_colours_are_left_out_and_hide_no_key(team, lab):
    lab.write(lab.dir / "output", f"\x1b[31m{STRIPE_KEY}\x1b[0m \x1b[1mfailed\x1b[0m")
    lab.configure(f"[workspace]\nvalidate = 'cat {lab.dir}/output; false'")
    output = Idea(team).commit({"a": ""}).land(5)["output"]
    assert output.endswith(" failed") and STRIPE_KEY[-12:] not in output and "[31m" not in output


@pytest.mark.parametrize("is_main_pushed", ["never", "early", "late"])
@pytest.mark.parametrize("below", ["landing", "commit"])
@pytest.mark.slow
def test_merging_a_colleagues_push_keeps_what_the_push_left_out(team, lab, origin, below, is_main_pushed):
    def push_as_colleague(branch, name):
        lab.git("switch", "-q", "--detach", f"origin/{branch}"), lab.git("add", lab.write(name, name))
        lab.git("commit", "-qm", name), lab.git("push", "-q", "origin", f"HEAD:{branch}"), lab.git("switch", "main")

    if below == "commit":
        team.commit({"mine": "mine"})
    idea = Idea(team)
    if below == "landing":
        idea.commit({"mine": "mine"}).land()
    push_as_colleague("main", "theirs"), lab.git("pull", "-q", "--rebase")
    if is_main_pushed == "early":
        lab.git("push")
    push_as_colleague(idea.commit({"work": "work"}, "More").call("push")["branch"], "fix")
    if is_main_pushed == "late":
        lab.git("push")
    idea.commit({"work": "more"}).call("push", 5)
    assert "remote_has_other_commits" in idea.call("push", execute=False)["warnings"]
    idea.call("sync", source="pushed")
    assert (idea.path / "mine").exists() and idea.land()["files"] == ["fix", "work"]


def test_a_push_does_not_claim_to_withhold_what_the_remote_has(team, origin):
    idea = Idea(team).commit({"a": "a", "out": "out"})
    idea.call("push")
    receipt = idea.commit({"out": None, "held": "held"}).commit({"held": None, "b": "b"}).call("push")
    assert receipt["withheld"] == ["held"] and "still hold what was in out" in receipt["message"]


def test_conflict_markers_that_an_agent_committed_are_stopped(team, origin):
    conflict = "<<<<<<< HEAD\r\nours\r\n=======\r\ntheirs\r\n>>>>>>> main\r\n"
    team.commit({"guide": conflict + "more\n" * 9}), team.lab.git("push", "-q")
    files = {"a": conflict, "half": ">>>>>>> main\n", "guide": "more\n" * 9 + conflict, "title": "Title\n>>>>>>>\n"}
    idea = Idea(team).commit(files)
    for refusal in (idea.land(5), idea.call("push", 5)):
        assert refusal["files"] == ["a", "half"] and "a has conflict markers" in refusal["message"]
    assert "markers are still in a, half" in feedback.find_feedback(team.ctx, find_place(team.ctx, "idea", None)).prompt
    idea.commit({"a": "ours\n"}).land(allow=["half"])
    assert "<<<<<<<" not in team.lab.git("log", "-p", "main", "--", "a")


def test_a_landing_stays_landed_when_the_first_commit_is_rewritten(team, lab):
    idea = Idea(team).commit({"a": "1"})
    idea.land(), idea.commit({"b": "1"})
    lab.git("rebase", "-q", "--root", "--exec", "echo x >> README.md; git commit -qa --amend --no-edit")
    assert idea.land()["files"] == ["b"]
