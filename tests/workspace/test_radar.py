import time

import pytest

from rostra.engine.fleet.members import MEMBERS
from rostra.engine.store.events import EVENTS
from rostra.engine.supervisor.duties import radar
from rostra.engine.system.git import Git
from rostra.engine.work.result import feedback
from rostra.engine.work.worktree_lookup import find_place
from rostra.engine.workspace.radar import conflicts
from tests.workspace.team import call

LINES = "".join(f"line {n}\n" for n in range(100))


def edited(number, text):
    return {"code": LINES.replace(f"line {number}\n", f"{text}\n")}


def found():
    return {(each["one"], each["other"]): each["paths"] for each in call("conflicts")["conflicts"]}


@pytest.fixture
def tick(team, monkeypatch):
    """Runs the duty one period later, and returns the git commands that it ran."""
    duty, clock, commands, attempt = radar.Duty(team.ctx), [time.monotonic()], [], Git.attempt

    def attempting(self, *arguments, **options):
        commands.append(arguments[0])
        return attempt(self, *arguments, **options)

    monkeypatch.setattr(Git, "attempt", attempting)
    monkeypatch.setattr(radar, "time", type("Clock", (), {"monotonic": lambda: clock[0], "thread_time": lambda: 0}))

    def tick():
        clock[0] += duty.period + 0.01
        commands.clear()
        duty.tick()
        return list(commands)

    return tick


def test_only_what_would_not_merge_is_a_conflict(team):
    team.commit({"code": LINES, "doomed": "1\n", ".gitignore": "*.log\n"})
    top, bottom = team.worker("top", edited(5, "top") | {"a.log": "1"}), team.worker("bottom", edited(95, "bottom"))
    bottom.write({"a.log": "2"})
    assert found() == {}
    top.write({"new": "1", "doomed": None, "thing": "file", "same": "same"})
    bottom.write(edited(5, "bottom") | {"new": "2", "doomed": "2\n", "thing/inside": "folder", "same": "same"})
    assert found() == {("top", "bottom"): ["code", "doomed", "new", "thing"]}

    top.submit().integrate()
    team.worker("later", edited(5, "top") | {"same": "edited"})
    bottom.write({"same": None})
    assert found() == {("bottom", "main"): ["code", "doomed", "new", "thing"]}
    (bottom.path / ".git").unlink()
    receipt = call("conflicts")
    assert (receipt["status"], receipt["unchecked"], receipt["checked"]) == ("warning", ["bottom"], 1)


def test_the_duty_works_only_on_what_changed(team, tick):
    assert tick() == []
    team.commit({"code": LINES})
    one, two = team.worker("one", edited(5, "one")), team.worker("two", {"b": ""})
    three = team.worker("three", {"c": ""})
    assert "merge-tree" not in tick()
    assert {each.name: paths for each, paths in conflicts.list_touched_paths(team.ctx)} == {
        "one": ["code"],
        "two": ["b"],
        "three": ["c"],
    }
    assert set(tick()) == {"for-each-ref", "rev-parse", "status"}

    two.write(edited(5, "two"))
    commands = tick()
    assert (commands.count("write-tree"), commands.count("merge-tree")) == (1, 1)
    (conflict,) = conflicts.list_current(team.ctx)
    assert (conflict.member_ids, conflict.paths) == ([one.member.id, two.member.id], ["code"])
    three.write({"cache/x": ""})
    assert "merge-tree" not in tick()
    three.write({".gitignore": "cache\n"})
    one.commit()
    tick()
    assert conflicts.list_touched_paths(team.ctx)[2][1] == [".gitignore", "c"]
    assert conflicts.list_current(team.ctx) == [conflict]
    assert EVENTS.count(team.ctx.store, "kind = 'workspace.conflict'") == 1

    two.write({"code": LINES})
    tick()
    assert conflicts.list_current(team.ctx) == []
    team.commit(edited(5, "main"))
    tick()
    assert [(each.one, each.other, each.with_target) for each in conflicts.list_current(team.ctx)] == [
        ("one", "main", True)
    ]
    one.retire("canceled")
    assert conflicts.list_current(team.ctx) == []


def test_idle_worktrees_are_left_alone_until_their_members_work(team, tick):
    one, two = team.worker("one", {"a": "1"}), team.worker("two")
    for worker in (one, two):
        MEMBERS.update(team.ctx.store, worker.member, state="idle")
    looks = [tick().count("status") for _ in range(240)]
    assert sum(looks[1:4]) == 6 and sum(looks[-20:]) <= 2
    two.write({"a": "2"})
    MEMBERS.update(team.ctx.store, two.member, state_since=time.time())
    tick()
    assert conflicts.list_current(team.ctx)[0].paths == ["a"]


def test_an_open_merge_is_a_conflict_until_its_markers_are_gone(team):
    team.commit({"code": LINES})
    worker = team.worker("top", edited(5, "top"))
    worker.commit()
    team.commit(edited(5, "main"))
    assert found() == {("top", "main"): ["code"]}
    worker.call("sync", None)
    assert found() == {("top", "main"): ["code"]}
    assert "conflict markers are still in code" in feedback.find_feedback(team.ctx, find_place(team.ctx, "top")).prompt
    worker.write(edited(5, "both"))
    assert found() == {}
