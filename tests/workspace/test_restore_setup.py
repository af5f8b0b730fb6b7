"""A restore whose `setup` fails or is cut off says so, can be finished, and loses no ignored file."""

import re
import time
from functools import partial
from pathlib import Path

import pytest

from rostra.engine.supervisor.duties.worktrees import Duty
from rostra.engine.system.ids import new_id
from tests.lab import crashes, fleet
from tests.lab.lab import until
from tests.lab.standin import use_standin
from tests.workspace.team import call

SETUP = """mkdir -p made node_modules; touch node_modules/b; echo new >dev.db; echo half >made/a; touch $LAB_DIR/began
while test -e $LAB_DIR/slow; do sleep 0.05; done; test ! -e $LAB_DIR/offline && echo whole >made/a"""


@pytest.fixture
def path(team, lab):
    team.commit({".gitignore": "*.db\nmade/\nnode_modules/\n"})
    lab.configure(f"[workspace]\nsetup = '''{SETUP}'''")
    worker = team.worker("one").retire()
    time.sleep(0.02)
    worker.write({"dev.db": "mine"})
    call("discard", target="one")
    (lab.dir / "began").unlink()
    return worker.path


def read_setup():
    return [each["setup"] for each in call("list")["worktrees"]]


@pytest.mark.parametrize(
    ("verb", "arguments"), [("restore", {"name": "one"}), ("run", {"target": "one", "setup": True})]
)
def test_a_setup_that_failed_is_shown_and_finished(lab, path, verb, arguments):
    offline = lab.write(lab.dir / "offline", "")
    receipt = call("restore", name="one")
    assert receipt["warnings"] == ["setup_failed"] and "come from a new" not in receipt["message"]
    assert read_setup() == ["failed"] and (path / "dev.db").read_text() == "mine"
    use_standin(lab)
    started = fleet.call("member create", name="new", coding_agent="standin", permissions="own", dir=str(path))
    assert "setup_failed" in started["warnings"] and "workspace restore one" in started["message"]

    lab.write(path / "later.db", "written since"), offline.unlink()
    call(verb, **arguments)
    assert read_setup() == [None] and "needs no restore" in call("restore", 4, name="one")["message"]
    assert [(path / name).read_text() for name in ("dev.db", "made/a")] == ["mine", "whole\n"]
    assert not {"dev.db", "later.db"}.intersection(call("discard", target="one")["files"])


@pytest.mark.slow
@pytest.mark.filterwarnings(crashes.FORK_WARNING)
def test_a_kill_during_setup_keeps_what_it_overwrote(team, lab, path):
    slow = lab.write(lab.dir / "slow", "")
    request = partial(call, "restore", name="one", operation_id=new_id("op"))
    team.ctx.close()
    process = crashes.start(request)
    until((lab.dir / "began").exists)
    process.kill(), process.join(), slow.unlink()
    assert read_setup() == ["failed"]
    copies = Path(re.search(r"copies are in (\S+)\.", request()["message"])[1])
    assert (copies / "dev.db").read_text() == "mine" and read_setup() == [None]


@pytest.mark.slow
@pytest.mark.filterwarnings(crashes.FORK_WARNING)
def test_killed_at_any_step_the_same_command_finishes_it(team, path):
    matrix = crashes.Matrix()
    while True:
        request = partial(call, "restore", name="one", operation_id=new_id("op"))
        team.ctx.close()
        if not matrix.kill(request):
            break
        Duty(team.ctx).tick()
        found = re.search(r"copies are in (\S+)\.", request()["message"])
        assert (path / "made/a").read_text() == "whole\n" and read_setup() == [None]
        assert (Path(found[1]) if found else path).joinpath("dev.db").read_text() == "mine"
        (path / "dev.db").write_text("mine")
        call("discard", target="one")
        # What a later try made is kept, like the user's own files.
        for each in path.parents[1].glob(".removed/*/made/a"):
            each.unlink(), each.parent.rmdir()
    assert len(matrix.positions) >= 10
