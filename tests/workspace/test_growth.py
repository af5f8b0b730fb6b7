"""What a command costs grows with the work, and not with history or with files that no one wants."""

import os
import time

import pytest

from rostra.cli import tools
from rostra.engine.dispatch import catalog
from rostra.engine.fleet.members import MEMBERS
from rostra.engine.lifecycle import launch
from rostra.engine.supervisor.duties import radar
from rostra.engine.system.git import Git
from rostra.engine.workspace.change import snapshots
from rostra.engine.workspace.radar import summaries, survey
from tests.lab import fleet
from tests.workspace.ideas import Idea
from tests.workspace.team import call


@pytest.fixture
def git_calls(monkeypatch):
    calls, start = [], Git._start
    monkeypatch.setattr(Git, "_start", lambda self, words, held: calls.append(words[0]) or start(self, words, held))
    return calls


def read_rows():
    return {each["name"]: (each["added"], each["conflicts_with"]) for each in call("list")["worktrees"]}


def test_a_stopped_worktree_costs_one_status_until_it_or_its_target_changes(team, git_calls, monkeypatch):
    monkeypatch.setattr(survey, "MOST_PAIRED", 2)
    workers = [team.worker(name, {"README.md": f"{name}\n"}).retire() for name in "abcd"]
    first = read_rows()
    assert first == {"a": (1, []), "b": (1, []), "c": (1, ["d"]), "d": (1, ["c"])}
    git_calls.clear()
    assert read_rows() == first and git_calls.count("status") == 4 and len(git_calls) <= 7
    workers[0].write({"README.md": "\n\n"}), workers[3].write({"README.md": "c\n"})
    assert read_rows() == {"a": (2, []), "b": (1, []), "c": (1, []), "d": (1, [])}
    team.commit({"README.md": "c\n"})
    assert [others for _, others in read_rows().values()] == [["main"], ["main"], [], []]


def test_a_commit_on_main_costs_nothing_for_landed_worktrees_until_it_drops_their_work(team, git_calls):
    start = team.tip()
    for name in "abcd":
        (worker := team.submitted(name, {name: "1\n"})).integrate()
        worker.retire() if name != "d" else None
    duty = radar.Duty(team.ctx)
    duty.tick(), duty.tick(), team.commit({"other": ""}), git_calls.clear(), duty.tick()
    assert sorted(git_calls) == ["for-each-ref", "merge-base"]
    team.lab.git("reset", "-q", "--hard", start), duty.tick()
    assert [each.added for each in summaries.read_all(team.ctx).values()] == [1] * 4


def test_the_radar_keeps_to_its_budget_and_still_reaches_everyone(team, monkeypatch):
    workers, clock, cpu = [team.worker(name) for name in "abc"], [time.monotonic()], [0.0]
    look = radar.survey.survey_project
    monkeypatch.setattr(radar.time, "monotonic", lambda: clock[0])
    monkeypatch.setattr(radar, "_read_cpu_seconds", lambda: cpu[0])

    def survey_slowly(*arguments):
        cpu[0] += len(arguments[-1])
        return look(*arguments)

    monkeypatch.setattr(radar.survey, "survey_project", survey_slowly)
    duty = radar.Duty(team.ctx)
    duty.tick(), [each.write({"new": "1\n"}) for each in workers]
    for _ in range(100):
        clock[0] += 3
        duty.tick()
    assert 15 < cpu[0] < 0.1 * 300 + 3
    assert [each.added for each in summaries.read_all(team.ctx).values()] == [1] * 3


def test_a_log_that_grows_does_not_fill_the_radars_folder(team, monkeypatch):
    monkeypatch.setattr(radar, "MOST_GROWTH_BYTES", 300_000), monkeypatch.setattr(radar, "SOON_SECONDS", 0)
    monkeypatch.setattr(radar, "CORE_SHARE", 100)
    worker, duty, sizes = team.worker("one"), radar.Duty(team.ctx), []
    for _ in range(20):
        (worker.path / "log").write_bytes(os.urandom(100_000)), duty.tick()
        top = team.ctx.path("radar")
        sizes.append(sum(os.path.getsize(f"{at}/{name}") for at, _, names in os.walk(top) for name in names))
    assert 200_000 < max(sizes) < 800_000


def test_a_very_large_new_file_is_named_and_never_read(lab, team, monkeypatch):
    monkeypatch.setattr(snapshots, "LARGEST_NEW_FILE", 11_000_000)
    worker = team.worker("one", {"small": "1\n", "dump": "x" * 12_000_000})
    blob = worker.git("hash-object", "dump")
    diff = call("diff", target="one")
    assert [(each["path"], each["unread_bytes"]) for each in diff["files"]] == [("small", None), ("dump", 12_000_000)]
    assert "dump has 11.4 MiB" in diff["message"] and "dump has 11.4 MiB" in call("check", target="one")["message"]
    assert call("commit", 5, target="one", message="All")["files"] == ["dump"]
    assert lab.run("git", "cat-file", "-e", blob, check=False).returncode
    Idea(team, files={"small": "1\n", "dump": "x" * 12_000_000})
    assert call("integrate", target="idea", commit=True, allow=["dump"], execute=False)["files"] == ["dump", "small"]
    call("commit", target="one", message="All", allow=["dump"])
    assert worker.git("rev-parse", "HEAD:dump") == blob


def add_members(team, count, **fields):
    for number in range(count):
        where = {"cwd": team.ctx.project, "project": team.ctx.project}
        member = launch.new_member(team.ctx, name=f"m{fields['state']}{number}", backend="claude", **where, **fields)
        MEMBERS.insert(team.ctx.store, member)


def test_members_that_ended_earlier_are_archived_unless_their_work_waits(team):
    MEMBERS.update(team.ctx.store, team.worker("waits").member, state="exited", stopped=True)
    add_members(team, 1, state="lost"), add_members(team, 30, state="exited", stopped=True)
    for verb in ("active", "member list"):
        receipt = fleet.call(verb)
        assert len(receipt["members"]) == 12 and "20 members that ended earlier" in receipt["message"]
        assert {"waits", "mlost0", "mexited29"} < {each["name"] for each in receipt["members"]}
        assert len(fleet.call(verb, archived=True)["members"]) == 32


def test_an_agent_reads_a_long_listing_in_pages(team):
    add_members(team, 100, state="lost")
    names, arguments = [], {}
    while arguments.get("offset", 0) is not None:
        receipt = tools.call(None, "active", arguments).receipt
        assert len(str(receipt)) < 16_000
        names, arguments = names + [each["name"] for each in receipt["members"]], {"offset": receipt.get("next_offset")}
    assert sorted(names) == sorted(f"mlost{number}" for number in range(100))
    assert tools.call(None, "active", {"offset": "x"}).receipt["reason_code"] == "invalid_arguments"


def test_every_table_that_an_agent_can_ask_for_has_pages():
    tables = [verb for verb in catalog.load_all() if not verb.mutates and "columns" in verb.options]
    assert len(tables) > 15
    assert all({"offset", "after", "after_task"} & set(tools.input_schema(verb)["properties"]) for verb in tables)


@pytest.mark.parametrize("line", ["- [ ] a\n", "[ ] a\r", '[[task]]\ntitle = "a"\n'])
def test_a_plan_with_too_many_items_is_refused_before_it_is_parsed(team, line):
    receipt = fleet.call("task import", code=2, plan=line * 5001)
    assert receipt["message"].startswith("The plan has 5,001 items, and the limit is 5,000.")
