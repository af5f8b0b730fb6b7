"""The real supervisor with a forge: how it gets Gitea's token, and that it does not wait for the forge."""

import pytest

from rostra.engine.context import Context, supervisor_control
from tests.drive.plans import kill_supervisor
from tests.forge.work import make_worktree
from tests.lab.lab import until
from tests.lab.standin import received, use_standin

pytestmark = pytest.mark.slow
WITHOUT = {"GITEA_TOKEN": ""}


def test_a_missing_token_and_a_forge_that_hangs_delay_nothing_else(lab, gitea):
    use_standin(lab)
    make_worktree(lab, "one", {"a": ""})
    lab.rostra("pr", "create", "one", "--tend", "-x")
    kill_supervisor()

    def read():
        return lab.rostra("dash", "--cached", env=WITHOUT)["pull_requests"][0]

    def restart():
        lab.rostra("pr", "list", env=WITHOUT)
        with Context() as ctx:
            return supervisor_control.find_running(ctx)

    until(restart, pause=0.5)
    until(lambda: "GITEA_TOKEN is not set" in (read()["problem"] or ""), read)
    until(lambda: lab.rostra("pr", "list")["pull_requests"][0]["freshness"] == "LIVE", read)

    gitea.answering.clear()
    gitea.requests.clear()
    until(lambda: gitea.requests)
    lab.rostra(
        "member", "create", "ada", "--coding-agent", "standin", "--prompt-file", lab.write("p", "Still there?"), "-x"
    )
    until(lambda: received(lab) == ["Still there?"])
    assert read()["number"] == 1
