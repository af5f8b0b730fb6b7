"""Who is calling, what they may do, and what they may start."""

import os
import time
from itertools import product

import pytest
from msgspec.structs import replace

from rostra.engine.context import Context, identity, own_rules
from rostra.engine.declaration.verb import ANYONE, OPERATOR
from rostra.engine.fleet.members import MEMBERS
from rostra.engine.system.processes import Process
from rostra.engine.work.run import runs
from rostra.engine.work.run.runs import RUNS
from rostra.engine.work.spawn import spawn_limits
from tests.lab.fleet import call
from tests.refusals.asserting import raises, refuse

PROFILES = ("read-only", "interactive", "workspace-write", "own")


@pytest.mark.parametrize(
    ("held", "wanted", "granted"),
    [
        ([], ANYONE, True),
        ([], "send:operator", True),
        (["*"], OPERATOR, False),
        (["task:*"], "task:read", True),
        (["task:read"], "task:create", False),
        (["task:reader"], "task:read", False),
        (["spawn:worker"], "spawn:*", True),
        (["task:read"], "spawn:*", False),
    ],
)
def test_what_a_pattern_grants(held, wanted, granted):
    assert identity.has_capability(held, wanted) is granted


def test_a_caller_is_known_by_its_token_or_by_an_adopted_ancestor(team):
    worker, store, above = team.worker("one"), team.ctx.store, Process(os.getppid())
    assert identity.identify_caller(store, worker.token, 1).id == worker.member.id
    for token in ("", "other"):
        with raises("invalid_token", "running member"):
            identity.identify_caller(store, token, os.getpid())
    found = {"pid": above.pid, "started": above.started, "adopted": True, "state": "idle"}
    for changes in ({}, {"started": above.started + 100}, {"adopted": False}, {"state": "exited"}):
        worker.member = MEMBERS.update(store, worker.member, **found | changes)
        assert bool(identity.identify_caller(store, None, os.getpid())) == (not changes), changes


def test_a_member_is_refused_what_it_does_not_hold(team, lab):
    worker = team.worker("one", {"a": ""})
    refuse("capability_denied", "Only the operator", "stop", token=worker.token)
    refuse("capability_denied", "`task:create`", "task create", token=worker.token, title="More")
    with Context(token=worker.token) as ctx, raises("capability_denied", "Only the operator"):
        spawn_limits.check_place(ctx, "far")
    lab.write(lab.home / ".claude/settings.json", '{"permissions": {"deny": ["Bash(git commit:*)"]}}')
    refuse("denied_by_rule", "git commit", "workspace commit", token=worker.token, message="Work")
    assert call("workspace diff", token=worker.token)["files"] and worker.git("status", "--short") == "?? a"


def test_a_member_starts_none_that_is_looser_or_outside_its_run(team):
    ctx, member = team.ctx, team.worker("one").member

    def is_allowed(held, wanted, role=None):
        parent, child = replace(member, permissions=held, role=role), replace(member, permissions=wanted, run_id=None)
        try:
            return spawn_limits.check_child(ctx, parent, child).run_id == team.run.id
        except spawn_limits.NotPermitted as error:
            assert error.reason_code == "permissions_too_loose"
            return False

    for held, wanted in product(PROFILES, repeat=2):
        assert is_allowed(held, wanted) == (PROFILES.index(wanted) <= PROFILES.index(held))
    assert [is_allowed(held, None) for held in PROFILES] == [False, False, False, True]
    assert [is_allowed(None, wanted) for wanted in PROFILES] == [True, False, False, False]
    assert [is_allowed(None, wanted, "lead") for wanted in (*PROFILES, None)] == [True, True, True, False, True]
    member = replace(member, permissions="own")
    with raises("outside_run", "/other"):
        spawn_limits.check_child(ctx, member, replace(member, project="/other"))
    with raises("capability_denied", "in no run"):
        spawn_limits.check_child(ctx, replace(member, run_id=None), member)


@pytest.mark.parametrize("limit", ["concurrent", "per_run", "spawns_per_minute"])
def test_each_limit_allows_exactly_that_many(team, lab, limit):
    call("run reload", limit=[f"{limit}=2"])
    ctx, members = team.ctx, [team.worker(name).member for name in "abc"]
    for member in (*members[:2], members[0]):
        spawn_limits.record_spawn(ctx, member)
    with raises("ceiling_reached", f"`{limit}` is 2"):
        spawn_limits.record_spawn(ctx, members[2])
    ctx.store.change("UPDATE spawns SET at = ?", time.time() - 61)
    if limit == "spawns_per_minute":
        spawn_limits.record_spawn(ctx, members[2])


def test_only_the_operator_starts_members_before_a_plan_is_approved(team):
    worker = team.worker("one")
    run = RUNS.update(team.ctx.store, runs.get(team.ctx, team.run.id), awaits_approval=True)
    spawn_limits.require_room(team.ctx, run)
    with Context(token=worker.token) as ctx, raises("plan_unapproved", "operator"):
        spawn_limits.require_room(ctx, run)


@pytest.mark.parametrize("place", ["worktree", "own account", "usual account"])
def test_a_rule_holds_wherever_the_agent_would_read_it(team, lab, place):
    worker, other = team.worker("one", {"a": ""}), lab.dir / "other"
    MEMBERS.update(team.ctx.store, worker.member, home=str(other))
    folder = {"worktree": worker.path / ".claude", "own account": other, "usual account": lab.home / ".claude"}[place]
    lab.write(folder / "settings.json", '{"permissions": {"ask": ["Bash(git commit:*)"]}}')
    refuse("denied_by_rule", "git commit", "workspace commit", token=worker.token, message="Work")


@pytest.mark.parametrize(("backend", "home"), [("claude", ".claude"), ("claude", None), ("opencode", "other")])
def test_no_other_account_is_assumed_for_an_agent_in_its_usual_home(team, lab, monkeypatch, backend, home):
    member, asked = replace(team.worker("one").member, backend=backend, home=str(lab.home / home) if home else ""), []
    agent = team.ctx.backend(backend)
    monkeypatch.setattr(agent, "logins", None if backend == "opencode" else agent.logins)
    monkeypatch.setattr(agent, "find_rule_against", lambda launch, _: asked.append(launch))
    own_rules.require_no_rule(team.ctx, member, "workspace:commit")
    assert (asked[0].usual_home, asked[0].env) == (None, team.ctx.env)
