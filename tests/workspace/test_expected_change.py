"""A change has an id, and what was shown under it is what lands. A tree that has passed is not checked twice."""

import pytest

from rostra.engine.errors import Refused
from rostra.engine.workspace.change import changes
from rostra.engine.workspace.change.changes import Submission
from rostra.engine.workspace.landing import attempts, pipeline
from rostra.engine.workspace.landing.attempts import INTEGRATIONS
from rostra.engine.workspace.landing.local_branch import LocalBranch
from tests.workspace.ideas import STRIPE_KEY, Idea, count_runs, list_history


def test_every_verb_gives_one_id_and_it_outlasts_a_commit_and_a_move_of_the_target(team, origin):
    idea = Idea(team).commit({"a": "1"})
    plans = [idea.call(verb, execute=False) for verb in ("diff", "check", "integrate", "push")]
    assert len({each["change_id"] for each in (*plans, idea.call("check"))}) == 1
    shown = idea.write({"b": "2"}).call("diff")["change_id"]
    assert shown != plans[0]["change_id"] and idea.land(execute=False)["change_id"] == shown
    assert "uncommitted files" in idea.land(5, commit=False, expect=shown)["message"]
    idea.call("commit", message="More", expect=shown)
    team.commit({"other": ""})
    assert idea.land(expect=shown)["files"] == ["a", "b"]


@pytest.mark.parametrize("verb", ["integrate", "commit", "check"])
def test_a_change_that_became_another_is_refused_with_what_differs(team, lab, verb):
    idea = Idea(team, files={"a": "1", "b": "1", "c": "1"})
    shown, before = idea.land(execute=False)["change_id"], team.state()
    idea.write({"new": "", "README.md": None, "a": "2", "b": None})
    more = {"integrate": {"commit": True}, "commit": {"message": "Work"}}.get(verb, {})
    refusal = idea.call(verb, 5, expect=shown, **more)
    assert (refusal["reason_code"], refusal["files"]) == ("change_differs", ["README.md", "a", "b", "new"])
    for words in ("now deletes README.md", "other content in a", "no longer changes b", "now also changes new"):
        assert words in refusal["message"]
    assert team.state() == before
    assert idea.land(expect=refusal["change_id"])["files"] == ["README.md", "a", "c", "new"]


def test_the_same_files_in_other_commits_are_another_change(team, origin):
    idea = Idea(team).commit({"a": "1"})
    shown = idea.call("push", execute=False)["change_id"]
    idea.commit({"customers.csv": "x"}).commit({"customers.csv": None})
    assert "2 new commits" in idea.call("push", 5, expect=shown)["message"]
    assert "no record" in idea.call("push", 5, expect="ch-" + "0" * 16)["message"]
    assert idea.call("push", 2, expect="../../x")["reason_code"] == "invalid_arguments"


def test_work_that_follows_a_landing_is_not_covered_by_its_confirmation(team):
    idea = Idea(team, files={"a": "1"})
    idea.land()
    shown = idea.land(execute=False, clean=True)["change_id"]
    assert idea.write({"late": ""}).land(5, clean=True, expect=shown)["files"] == ["late"]


def test_a_tree_that_has_passed_is_checked_again_only_if_asked_or_if_an_input_changed(team, lab, monkeypatch):
    runs = count_runs(lab)
    idea = Idea(team, files={"a": "1"})
    idea.call("check")
    assert "It has passed `validate`" in idea.land(execute=False)["message"]
    assert idea.land()["validated"] and runs() == 1
    changes = {
        "again": lambda: None,
        "file": lambda: idea.write({"b": ""}),
        "target": lambda: team.commit({"theirs": ""}),
        "variable": lambda: monkeypatch.setenv("FLAVOUR", "mint"),
        "setup": lambda: lab.configure("setup = 'true'"),
    }
    for name, change in changes.items():
        idea.write({"a": name}).call("check")
        before, _ = runs(), change()
        assert idea.land(again=name == "again")["validated"] and runs() == before + 1, name


def test_a_failure_is_never_reused_and_ends_an_earlier_pass(team, lab):
    runs = count_runs(lab, f"test ! -e {lab.dir}/broken")
    idea = Idea(team, files={"a": "1"})
    idea.call("check")
    broken = lab.write(lab.dir / "broken", "")
    assert idea.call("check", 5)["check"] == "failed" and idea.land(5)["reason_code"] == "validate_failed"
    broken.unlink()
    assert idea.land()["validated"] and runs() == 4


def test_a_landing_whose_target_moved_checks_again_by_itself(team, lab):
    moves = 'test -e mine || { cd "$ROSTRA_PROJECT"; touch mine; git add mine; git commit -qm Mine; }'
    runs = count_runs(lab, moves)
    assert Idea(team, files={"a": "1"}).land()["validated"] and runs() == 2
    assert lab.git("log", "--format=%s").splitlines() == ["Idea", "Mine", "Start"]


def test_fetched_commits_take_the_same_pipeline_without_a_folder(team, lab):
    runs = count_runs(lab, "test ! -e bad")
    lab.git("clone", "-q", lab.repo, far := lab.dir / "far")
    team.commit({"moved": ""})

    def land(files, **options):
        lab.git("reset", "-q", "--hard", "origin/main", cwd=far)
        for name, text in files.items():
            lab.write(far / name, text)
        lab.run("sh", "-c", "git add . && git commit -qm Far", cwd=far)
        lab.git("fetch", "-q", far, "+main:refs/far")
        fetched = Submission(str(lab.repo), "far", "main", lab.git("rev-parse", "refs/far"), "Work from afar")
        with attempts.wait_for_turn(team.ctx, fetched.project):
            return pipeline.run(team.ctx, fetched, LocalBranch(), pipeline.Options(**options))[1]

    for files, reason in (({"key.py": STRIPE_KEY}, "inspection_stopped"), ({"bad": ""}, "validate_failed")):
        with pytest.raises(Refused) as refusal:
            land(files)
        assert refusal.value.reason_code == reason
    assert land({"good": ""}).files == ["good"] and runs() == 2
    assert list_history(lab, "main") == {"README.md", "moved", "good"}


def test_by_default_a_tree_that_has_passed_is_not_checked_again():
    assert not pipeline.Options().again


def test_a_refusal_gets_the_remedy_for_its_cause(team):
    submission = changes.submit_worktree(Idea(team).worktree, "HEAD")
    for code, given, words in (
        ("integration_conflict", submission, "workspace sync idea"),
        ("validate_failed", submission, "Mend it"),
        ("integration_conflict", submission._replace(assignment_id="1"), "task reopen`; its worker resolves"),
        ("validate_failed", submission._replace(assignment_id="1"), r"task reopen`\.$"),
        ("target_moved", submission, "Its own"),
        ("validate_failed", submission._replace(worktree=None), "Its own"),
    ):
        with pytest.raises(Refused, match=words), pipeline.add_remedy(team.ctx, given):
            raise Refused(code, "No.", remedy="Its own.")


def test_a_landing_is_stored_before_it_is_checked_and_a_push_is_not(team, origin, monkeypatch):
    stored, idea = [], Idea(team).commit({"a": ""})
    monkeypatch.setattr(
        pipeline, "_check", lambda ctx, *_: stored.append(INTEGRATIONS.count(ctx.store, "stage != 'done'"))
    )
    idea.call("push"), idea.land()
    assert stored == [0, 1]


def test_a_dry_run_says_that_it_has_passed_only_if_it_has(team, lab):
    lab.configure("[workspace]\nvalidate = 'true'")
    idea = Idea(team).commit({"a": ""})
    before, _, after = idea.land(execute=False), idea.call("check"), idea.land(execute=False)
    assert ["has passed" in each["message"] for each in (before, after)] == [False, True]
    assert "rewritten" not in after["message"]
