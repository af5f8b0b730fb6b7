import itertools
from functools import partial

import pytest
from msgspec.structs import replace

from rostra.engine.system.ids import new_id
from rostra.engine.work.task import task_graph
from rostra.engine.workspace.landing.attempts import INTEGRATIONS
from tests.lab import crashes
from tests.lab.fleet import call

CHECK = "echo run >> $LAB_DIR/runs; test ! -e bad && { test ! -e needs-base || test -e base; }"


def submit(team, name, files=None, after=()):
    """Return the id of a new task, whose result writes the files."""
    worker = team.submitted(name, files or {name: name})
    task = task_graph.draft_task(team.ctx, name, project=team.ctx.project)
    task = replace(task, id=worker.assignment.task_id, state="submitted", assignment_id=worker.id)
    task_graph.add_tasks(team.ctx, team.run.id, [task], {task.id: after})
    return task.id


def close(team, task_id):
    call("task land", task=[task_id])
    team.ctx.store.change("UPDATE members SET state = 'exited'")
    call("task close", task=task_id, summary="Done.")
    return task_id


@pytest.fixture(autouse=True)
def check(lab):
    lab.configure(f"[workspace]\nvalidate = '{CHECK}'")


def runs(lab):
    return len((lab.dir / "runs").read_text().split())


def test_a_result_that_has_passed_is_checked_again_only_if_asked(team, lab):
    for name, again, expected in (("a", False, 1), ("b", True, 3)):
        task = submit(team, name)
        call("workspace check", target=name)
        call("task land", task=[task], again=again)
        assert runs(lab) == expected


@pytest.mark.slow
def test_a_batch_is_split_until_only_the_bad_and_the_conflicting_result_are_left(team, lab):
    good = [submit(team, name) for name in "ab"]
    assert call("task land", task=good, execute=False)["reason_code"] == "dry_run"
    call("task land", task=good)
    assert (runs(lab), len(lab.git("reflog", "main").splitlines())) == (1, 2)

    mixed = [
        submit(team, "c"),
        submit(team, "rival", {"c": "other"}),
        *(submit(team, name) for name in ("bad", "d", "e")),
    ]
    outcomes = [each["outcome"] for each in call("task land", 5, task=mixed)["tasks"]]
    assert outcomes == ["integrated", "integration_conflict", "validate_failed", "integrated", "integrated"]
    assert lab.git("ls-files").split() == ["README.md", *"abcde"]
    assert all(
        "bad" not in lab.git("ls-tree", "--name-only", tip).split() for tip in lab.git("rev-list", "-g", "main").split()
    )

    # Of a batch, each task keeps its own commits.
    team.ctx.store.change("UPDATE members SET state = 'exited'")
    call("task close", task=good[0], summary="Done.")
    assert call("task revert", task=good[0])["files"] == ["a"]


@pytest.mark.slow
def test_a_revert_is_checked_reopens_the_task_and_names_its_dependents(team, lab):
    base = close(team, submit(team, "base"))
    user = close(team, submit(team, "needs-base", after=[base]))
    later = call("task create", title="Later", after=[user])["task_id"]
    assert call("task revert", 5, task=later)["reason_code"] == "wrong_task_state"
    assert (
        call("task revert", None, task=base, token=team.worker("lead", capabilities=("*",)).token)["status"]
        == "blocked"
    )

    before = team.tip()
    refusal = call("task revert", 5, task=base)
    assert refusal["reason_code"] == "validate_failed" and "task 2 (closed), task 3 (open)" in refusal["message"]
    assert team.tip() == before and call("task ready")["tasks"][0]["id"] == later

    receipt = call("task revert", task=user, reason="It is slow.")
    assert (receipt["state"], [each["number"] for each in receipt["dependents"]]) == ("open", [3])
    assert lab.git("log", "-1", "--format=%s") == 'Revert "needs-base"' and not (lab.repo / "needs-base").exists()
    assert [each["id"] for each in call("task ready")["tasks"]] == [user]
    assert "It is slow." in call("task show", task=user)["text"]

    team.commit({"base": "changed since"})
    assert call("task revert", 5, task=base, execute=False)["reason_code"] == "integration_conflict"
    lab.git("reset", "--hard", lab.git("rev-list", "--max-parents=0", "main"))
    assert [each["outcome"] for each in call("run report")["report"]["tasks"]] == ["missing", "waiting", "waiting"]


@pytest.mark.slow
@pytest.mark.filterwarnings(crashes.FORK_WARNING)
@pytest.mark.parametrize("verb", ["task land", "task revert"])
@pytest.mark.long
def test_a_kill_at_any_point_lands_once(team, lab, verb):
    lab.write(lab.config_file, "")
    matrix = crashes.Matrix()
    for position in itertools.count():
        names = [f"{letter}{position}" for letter in ("ab" if verb == "task land" else "a")]
        ids = [submit(team, name) for name in names]
        request = partial(call, verb, task=ids if ids[1:] else close(team, ids[0]), operation_id=new_id("op"))
        before = team.tip()
        team.ctx.close()
        if not matrix.kill(request):
            break
        request()
        assert lab.git("rev-list", "--count", f"{before}..main") == str(len(names))
        assert all((lab.repo / name).exists() == (verb == "task land") for name in names)
        stages = {call("task show", task=each)["task"]["stage"] for each in ids}
        assert stages == {"integrated" if verb == "task land" else "ready"}
        assert lab.git("status", "--porcelain") == "" and not INTEGRATIONS.count(team.ctx.store, "stage != 'done'")
    assert matrix.reached("advance_branch")


@pytest.mark.slow
def test_a_revert_that_conflicts_names_the_later_task_though_it_is_no_dependent(team):
    first, _, _ = (close(team, submit(team, name, {path: name})) for name, path in ("af", "bg", "cf"))
    assert "First revert what changed that since: task 3." in call("task revert", 5, task=first)["message"]
