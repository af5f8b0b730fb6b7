import pytest

from rostra.engine.work.result import sending_back
from rostra.tui.review import comments
from rostra.tui.widgets.diff_lines import parse_diff
from tests.tui.harness import SMALL, drive, dry_run, play, receipt, screen_text, see, shell
from tests.tui.map import scenes


def go_to(number):
    return lambda app: app.pane.reveal("task", f"tk-{number}")


@pytest.mark.slow
def test_a_key_runs_its_verb_on_the_selected_task_or_says_why_not(lab, clock):
    expected = {
        "9 s enter": ("spawn", {"role": "worker", "task": "9"}),
        "5 u": ("task edit", {"task": "tk-5", "unpark": True}),
        "9 x": ("task cancel", {"task": "tk-9"}),
        "4 S": ("workspace sync", {"assignment": "as-4"}),
        "3 C": ("task close", {"task": "tk-3"}),
        "9 A enter": ("run drive", {}),
    }
    refused = {"6 s": "Task 6 waits for 3.", "4 i": "no submitted result", "9 enter": "no diff yet", "4 R": "no dead"}
    gateway = scenes.gateway(scenes.shop(), {verb: dry_run("act") for verb, _ in expected.values()})

    async def scenario(pilot):
        for script, (verb, arguments) in expected.items():
            number, *keys = script.split()
            await play(pilot, go_to(number), *keys)
            assert not gateway.executed
            await play(pilot, "y")
            name, given, _ = gateway.executed.pop()
            assert name == verb and arguments.items() <= given.items()
        for script, reason in refused.items():
            number, key = script.split()
            await play(pilot, go_to(number), key)
            assert reason in pilot.app.notice.message

    drive(shell(gateway, "map"), scenario, SMALL)


def test_comments_survive_a_refresh_a_pane_switch_and_a_failed_send(lab, clock):
    answers = {"task reopen": lambda _, execute: receipt("The store is full.", 7) if execute else dry_run("send")}
    gateway = scenes.gateway(scenes.shop(), answers)

    async def scenario(pilot):
        await play(pilot, "enter", "=jj", "c", "=Why?", "ctrl+j", "=Say.", "escape", "1", "2", "r", "y")
        await see(pilot.app, "┃ Why?")
        gateway.answers["workspace integrate"] = dry_run("land")
        await play(pilot, "i")
        await see(pilot.app, "You have not sent 1 comment")
        await play(pilot, "escape")
        sent = sending_back.parse_comments(gateway.executed[0][1]["comments"])
        assert sent == ["shop/api.py:12: Why?\n  Say.\n  > net = sum(line.price * line.count for line in order.lines)"]
        gateway.answers["task reopen"] = dry_run("send")
        await play(pilot, "r", "y")
        assert gateway.executed[1] == gateway.executed[0]
        assert not comments.commented_assignments(pilot.app.drafts)

    drive(shell(gateway, "map"), scenario, SMALL)


def test_a_comment_follows_its_line_and_is_kept_when_that_has_gone():
    line = next(each for each in parse_diff(scenes.DIFF) if "net =" in each.text)
    written = [comments.make_comment(line, "Why?")]
    assert (
        comments.reanchor_comments(written, list(parse_diff(scenes.DIFF.replace("+10,9", "+30,9"))))[0].number
        == line.number + 20
    )
    (kept,) = comments.reanchor_comments(written, list(parse_diff(scenes.DIFF.replace("net =", "gross ="))))
    assert (kept.line_id, kept.text, kept.number) == ("", "Why?", line.number)


@pytest.mark.slow
def test_the_palette_and_the_filter_find_a_folded_task_and_the_cursor_keeps_to_it(lab, clock):
    work = scenes.large()
    gateway = scenes.gateway(work)

    async def scenario(pilot):
        await play(pilot, "2")
        graph = pilot.app.pane.graph
        assert {"tk-17", "tk-33"} <= graph.hidden and not graph.hidden & set(work.critical_path)
        await play(pilot, ":", f"={work.tasks[16].title}", "enter")
        assert graph.selected_id == "tk-17"
        gateway.answers["map"] = scenes.run(scenes.large().tasks[:499])
        await play(pilot, lambda app: app.poller.refresh())
        assert graph.selected_id == "tk-17"
        await play(pilot, "z")
        assert not graph.hidden and graph.selected_id == "tk-17"
        await play(pilot, "z", "/", "=#33 closed", "enter")
        assert work.tasks[32].title in screen_text(pilot.app)

    drive(shell(gateway), scenario, SMALL)
