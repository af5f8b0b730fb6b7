import itertools
import os
import signal
from functools import partial

import pytest

from rostra.engine.supervisor.duties.worktrees import Duty
from rostra.engine.system.ids import new_id
from rostra.engine.workspace.landing.attempts import INTEGRATIONS
from tests.lab import crashes
from tests.lab.lab import until
from tests.workspace.team import call, files_in

pytestmark = pytest.mark.filterwarnings(crashes.FORK_WARNING)


def start(team, work):
    team.ctx.close()
    return crashes.start(work)


@pytest.mark.slow
def test_killed_at_any_step_a_result_lands_once(team, lab):
    lab.configure("[workspace]\nvalidate = 'true'")
    worker, settled, matrix = team.worker("one"), set(), crashes.Matrix()
    for position in itertools.count():
        worker.call("sync")
        worker.write({f"file{position}": "work"}).submit()
        before, operation = team.commit({"other": str(position)}), new_id("op")
        request = {"assignment": worker.id, "operation_id": operation}
        team.ctx.close()
        if not matrix.kill(partial(call, "integrate", **request)):
            break
        assert lab.git("status", "--porcelain") == ""
        # Half are settled by the supervisor, and half by the next integration.
        if position % 2:
            Duty(team.ctx).tick()
            assert worker.assignment.integrated == (team.tip() != before)
            once = INTEGRATIONS.select(team.ctx.store), team.tip()
            Duty(team.ctx).tick()
            assert (INTEGRATIONS.select(team.ctx.store), team.tip()) == once
        settled.add(call("integrate", **request)["reason_code"])
        assert lab.git("log", "--format=%P", f"{before}..main") == before
        assert worker.assignment.integrated_commit == team.tip() and (lab.repo / f"file{position}").exists()
        assert len(lab.git("worktree", "list").splitlines()) == 2
        assert INTEGRATIONS.count(team.ctx.store, "stage != 'done'") == 0
    assert position >= 11 and settled == {"integrated", "already_integrated"}


@pytest.mark.parametrize("git_too", [False, True])
@pytest.mark.slow
def test_killed_while_git_writes_the_checkout(team, lab, git_too):
    worker = team.submitted("one", {"README.md": "new\n", "a": "a", "z.slow": "z"})
    lab.write(".git/info/attributes", "*.slow filter=slow\n")
    wait = f"echo $PPID > {lab.dir}/pid; mv {lab.dir}/pid {lab.dir}/git; until test -e {lab.dir}/go; do sleep .05; done"
    lab.git("config", "filter.slow.smudge", f"{wait}; cat")
    before, process = team.state(), start(team, worker.integrate)
    until((lab.dir / "git").exists)
    process.kill()
    process.join()
    duty = Duty(team.ctx)
    assert duty.tick() and worker.list_attempts()[0].stage == "landing"
    if git_too:
        os.kill(int((lab.dir / "git").read_text()), signal.SIGKILL)
    lab.write(lab.dir / "go", "")
    until(lambda: not duty.tick())
    assert worker.list_attempts()[0].outcome == ("interrupted" if git_too else "integrated")
    assert lab.git("status", "--porcelain") == ""
    assert (team.state() == before) == git_too != worker.assignment.integrated


def test_validate_ends_with_its_owner(team, lab):
    worker = team.submitted("one", {"a": ""})
    lab.configure(f"[workspace]\nvalidate = 'sleep 600 & touch {lab.dir}/begun; sleep 600'")
    process = start(team, worker.integrate)
    until((lab.dir / "begun").exists)
    process.kill()
    process.join()
    until(lambda: not list(lab.processes()))
    Duty(team.ctx).tick()
    assert worker.list_attempts()[0].outcome == "interrupted"
    assert len(lab.git("worktree", "list").splitlines()) == 2


@pytest.mark.slow
@pytest.mark.parametrize("verb", ["check", pytest.param("integrate", marks=pytest.mark.long), "clean"])
def test_killed_at_any_step_a_worktree_without_a_task_keeps_its_work(team, lab, verb):
    lab.configure("[workspace]\nvalidate = 'true'")
    worker, matrix = team.worker("one").retire("canceled"), crashes.Matrix()
    options = {"commit": True, "clean": True} if verb == "integrate" else {}
    for position in itertools.count():
        name, before = f"file{position}", team.tip()
        worker.write({} if verb == "clean" else {name: "work"})
        request = partial(call, verb, target="one", operation_id=new_id("op"), **options)
        files = files_in(worker.path)
        team.ctx.close()
        if not matrix.kill(request):
            break
        if position % 2:
            Duty(team.ctx).tick()
        request()
        assert lab.git("rev-list", "--count", f"{before}..main") == str(int(verb == "integrate"))
        assert lab.git("status", "--porcelain") == "" and (lab.repo / name).exists() == (verb == "integrate")
        assert worker.path.exists() == (verb == "check")
        if verb == "check":
            assert [each["check"] for each in call("list")["worktrees"]] == ["passed"]
        else:
            call("restore", name="one")
        assert files_in(worker.path) == files and len(lab.git("worktree", "list").splitlines()) == 2
    assert position >= 7
