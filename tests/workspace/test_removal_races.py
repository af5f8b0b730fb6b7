"""What other commands and the supervisor see while a worktree is being removed or restored."""

import itertools
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from rostra.engine.context import Context
from rostra.engine.supervisor.duties.worktrees import Duty
from rostra.engine.system.git import Git
from rostra.engine.workspace.lifetime import handmade, restoring
from rostra.engine.workspace.worktrees import WORKTREES
from tests.lab import fleet
from tests.lab.standin import use_standin
from tests.workspace.ideas import Idea
from tests.workspace.team import call


@pytest.mark.parametrize("verb", ["discard", "restore"])
def test_a_worktree_that_is_being_moved_is_not_taken_for_the_users_own(team, lab, monkeypatch, verb):
    idea, move, answers = Idea(team, "one", {"a": "1"}), os.replace, []

    def look():
        with Context() as ctx:
            Duty(ctx).tick()
            assert not WORKTREES.count(ctx.store, "made_by_hand")
        if str(idea.path) in lab.git("worktree", "list"):
            answers.append(call("diff", 7, target=str(idea.path))["reason_code"])

    def move_and_look(source, place):
        if "removed" in f"{source}{place}":
            # A thread may take its own locks again.
            with ThreadPoolExecutor() as other:
                other.submit(look).result(), move(source, place), other.submit(look).result()
        else:
            move(source, place)

    if verb == "restore":
        call("discard", target="one")
    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", move_and_look)
        call(verb, **{"target" if verb == "discard" else "name": "one"})
    assert set(answers) == {"still_in_progress"}
    if verb == "discard":
        call("restore", name="one")
    assert [each["made_by_hand"] for each in call("list")["worktrees"]] == [False]
    assert (idea.path / "a").read_text() == "1"


def test_a_restore_takes_the_place_of_a_worktree_that_the_user_has_removed(team, lab):
    idea = Idea(team, "one", {"a": "1"})
    call("discard", target="one")
    lab.git("worktree", "add", "-b", "mine", idea.path)
    handmade.store_worktree(team.ctx, handmade.find_worktree(team.ctx, str(idea.path)))
    lab.git("worktree", "remove", idea.path)
    call("restore", name="one")
    assert [each["branch"] for each in call("list")["worktrees"]] == ["rostra/one"]


@pytest.mark.slow
def test_a_listing_outlasts_a_removal_before_any_of_its_calls_to_git(team, monkeypatch):
    one, _ = Idea(team, "one", {"a": "0"}), Idea(team, "two", {"a": "two"})
    attempt = Git.attempt
    for position in itertools.count():
        calls, removals = itertools.count(), []

        def remove_and_attempt(*given, calls=calls, removals=removals, position=position, **options):
            if not removals and next(calls) == position:
                removals.append(position)
                with ThreadPoolExecutor() as other:
                    other.submit(call, "discard", target="one").result()
            return attempt(*given, **options)

        one.write({"a": f"{position}"})
        with monkeypatch.context() as patch:
            patch.setattr(Git, "attempt", remove_and_attempt)
            rows = call("list")["worktrees"]
        if not removals:
            break
        assert [(row["name"], row["problem"], row["added"]) for row in rows] == [("two", None, 1)]
        call("restore", name="one")
    assert position > 10


def test_a_restore_that_was_cut_off_is_named_as_the_cause_and_outlasts_a_purge(team, lab, monkeypatch):
    def fail(*_):
        raise OSError("Input/output error")

    idea = Idea(team, "one", {"a": "1"})
    call("discard", target="one")
    with monkeypatch.context() as patch:
        patch.setattr(restoring, "_attach", fail)
        call("restore", 7, name="one")
    use_standin(lab)
    for refusal in (
        call("diff", 7, target="one"),
        call("discard", 7, target="one"),
        fleet.call("member create", 7, name="new", coding_agent="standin", permissions="own", dir=str(idea.path)),
    ):
        assert refusal["reason_code"] == "still_in_progress" and "workspace restore one" in refusal["message"]
    assert [call("clean", purge=True, execute=execute)["purged"] for execute in (False, True)] == [[], []]
    assert idea.git("status", "--porcelain") == "?? a"


def test_only_a_way_back_that_exists_is_offered(team):
    Idea(team, "one", {"a": "1"}).call("discard")
    assert "resume" not in call("restore", name="one")["message"]
    call("discard", target="one"), fleet.call("member delete", target="one")
    for name in ("one", "rostra/one"):
        assert f"workspace restore {name} -x" in call("diff", 4, target=name)["message"]
