"""A clock that jumps, as under WSL2 after sleep, while the time since the boot does not."""

import os
import time

import pytest

from rostra.engine.context import Context, supervisor_control
from rostra.engine.fleet import observe
from tests.agents.conftest import use_agent  # noqa: F401
from tests.conversations.talking import start
from tests.lab import agents
from tests.lab.lab import until


@pytest.mark.agents
@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=[] if name == "pi" else pytest.mark.long) for name in (*agents.NAMES, "pi", "qwen")],
)
def test_a_live_agents_reports_are_still_believed(lab, use_agent, monkeypatch, name):  # noqa: F811
    monkeypatch.setattr(supervisor_control, "ensure", lambda ctx: None)
    member_id, now, stat = start("ada", use_agent(name))["id"], time.time, os.stat

    def look():
        with Context() as ctx:
            seen = observe.look_at_member(ctx, member_id)
            return seen.member.state, seen.member.session_sure, round(seen.sight.process.created_at - began)

    began = now()
    until(lambda: look()[1] or name in ("codex", "opencode"))
    before = look()
    monkeypatch.setattr(time, "time", lambda: now() + 3600)
    # The kernel may forget when a process's folder was first read.
    monkeypatch.setattr(os, "stat", lambda path, **more: stat("/none" if str(path)[6:].isdigit() else path, **more))
    assert look() == before
