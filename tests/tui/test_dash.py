"""The dash under the operator's hands, with a fixed fleet."""

import asyncio
import os
import re
from pathlib import Path

import pytest
from rich.cells import cell_len
from rich.color import ColorSystem
from textual.events import Key

from rostra.engine.config import paths
from rostra.engine.config.schema import Config
from rostra.tui import drafts, styled_text
from rostra.tui.app import Shell
from rostra.tui.dash import preview
from rostra.tui.gateway import Gateway
from rostra.tui.pane import PANES
from tests.tui import scenes
from tests.tui.harness import SMALL, board, drive, dry_run, eventually, play, receipt, screen_text, see, shell

pytestmark = pytest.mark.usefixtures("lab", "clock")


def becomes(gateway, *members, worktrees=()):
    def change(app):
        gateway.answers["dash fleet"] = board(members=list(members), worktrees=list(worktrees))
        app.poller.refresh()

    return change


def test_a_key_acts_on_the_selected_member_while_rows_reorder():
    a, b, c = (scenes.member(name, minutes=minutes) for name, minutes in (("a", 9), ("b", 5), ("c", 1)))
    gateway = scenes.of(a, b, c)

    async def scenario(pilot):
        await play(pilot, "j", becomes(gateway, a, b, scenes.member("c", "waiting")))
        assert [each.name for each in pilot.app.pane.fleet.values] == ["c", "a", "b"]
        await play(pilot, "x", becomes(gateway, a, c), "y")
        assert gateway.executed == [("member stop", {"target": "mb-b"}, None)]

    drive(shell(gateway), scenario, SMALL)


def test_a_draft_survives_refreshes_other_panes_and_a_failed_send():
    sends = [receipt("Sent."), receipt("tmux is gone.", 7)]
    gateway = scenes.of(scenes.member("a"), handoff=lambda _, execute: sends.pop() if execute else dry_run("type"))

    async def scenario(pilot):
        await play(pilot, "p", "=one", becomes(gateway, scenes.member("a"), scenes.member("b", "waiting")))
        await play(pilot, "ctrl+j", "=two", "escape", str(len(PANES)), "1", "p", "enter")
        await see(pilot.app, "tmux is gone. The prompt is kept")
        await play(pilot, "p", "=!", "enter")
        assert [each[1]["prompt"] for each in gateway.executed] == ["one\ntwo", "one\ntwo!"]
        assert not pilot.app.drafts

    drive(shell(gateway), scenario, SMALL)


def test_drafts_outlive_the_app_and_spare_those_of_another(lab):
    path = str(lab.dir / "drafts.json")
    drafts.DraftFile(path).save({"a": "one"})
    first, second = drafts.DraftFile(path), drafts.DraftFile(path)
    second.save({"a": "one", "b": "two"})
    first.save({"c": "three"})
    assert drafts.DraftFile(path).saved == {"b": "two", "c": "three"}


def test_text_typed_ahead_of_the_composer_never_runs_as_keys():
    gateway = scenes.of(scenes.member("a"))

    async def scenario(pilot):
        await play(pilot)
        for key in [*"pxyq", "enter"]:
            pilot.app.post_message(Key(key, key if len(key) == 1 else None))
        await see(pilot.app, "enter again if it belongs here")
        assert not gateway.executed
        await pilot.press("enter")
        await eventually(pilot.app, lambda: gateway.executed)
        assert gateway.executed == [("handoff", {"target": "mb-a", "prompt": "xyq"}, None)]

    drive(shell(gateway), scenario, SMALL)


def test_filter_sort_and_marks_choose_whom_an_action_reaches():
    gateway = scenes.full()

    async def scenario(pilot):
        await play(pilot, "s")
        assert [each.name for each in pilot.app.pane.fleet.values][:3] == ["auth-api", "billing", "lead"]
        await play(pilot, "/", "=busy", "enter", "*", "x", "y")
        assert [each[1:] for each in gateway.executed] == [
            ({"target": "mb-billing"}, None),
            ({"target": "mb-guide"}, "buildbox"),
        ]
        await play(pilot, "a")
        await see(pilot.app, "billing is busy: no dialog is open.")
        await play(pilot, ":", "=landing", "enter")
        assert pilot.app.pane.fleet.selected.name == "landing"

    drive(shell(gateway), scenario, SMALL)


def test_the_mouse_selects_switches_tabs_and_presses_the_footer():
    async def scenario(pilot):
        async def click(text):
            y, line = next((y, line) for y, line in enumerate(screen_text(pilot.app).split("\n")) if text in line)
            await pilot.click(offset=(line.index(text), y))
            await play(pilot)

        await play(pilot)
        for text in ("lead  ", "conversation", "prompt  "):
            await click(text)
        assert pilot.app.pane.detail.tab == "conversation"
        await see(pilot.app, "prompt for lead")

    drive(shell(scenes.full()), scenario, SMALL)


def test_hostile_text_shows_as_text_and_breaks_no_layout():
    async def scenario(pilot):
        for steps in ("", "]", "]", "]", "]", "a", "escape p", "escape M", "escape escape : =tmp", "escape e"):
            await play(pilot, *steps.split())
            text = screen_text(pilot.app)
            assert "[/tmp/x] [@click=" in text, text
            assert not set(text) & set("\x1b\x07\t\u202e")
            assert {cell_len(line) for line in text.split("\n")} == {80}, text

    drive(shell(scenes.hostile()), scenario, SMALL)


def test_the_preview_hides_keys_keeps_colour_and_loses_no_words():
    lines = preview.fit_to_panel(preview.decode_rows(scenes.captured(scenes.SCREEN)), 50, 40)
    text = " ".join(" ".join("".join(words for words, _ in line) for line in lines).split())
    assert max(map(styled_text.width, lines)) <= 50
    assert "sk-proj" not in text and "still verify after the swap." in text and "cancel 29% context left" in text
    assert next(look for line in lines for words, look in line if words == "previous").color.number == 6


def test_a_host_that_hangs_holds_up_no_key():
    gateway = scenes.full()
    answer = gateway.verb

    async def verb(name, arguments=None, *, execute=False, host=None):
        return await (asyncio.Event().wait() if host else answer(name, arguments, execute=execute))

    gateway.verb = verb

    async def scenario(pilot):
        await play(pilot)
        await pilot.press("G")
        await eventually(pilot.app, lambda: pilot.app.pane.detail._readings["preview", "mb-guide"].pending)
        await pilot.press("k", "right_square_bracket")
        await see(pilot.app, "The ring now keeps the old key.")

    drive(shell(gateway), scenario, SMALL)


@pytest.mark.slow
def test_a_theme_is_previewed_remembered_and_reloaded(lab):
    mine = lab.write(lab.config_file.parent / "themes/mine.toml", '\ufeff[colors]\r\nbackground = "#102030"\r\n')

    def ground(app):
        return app.screen_stack[0].styles.background.hex

    def save(text, stamp):
        mine.write_text(text)
        os.utime(mine, (stamp, stamp))

    async def scenario(pilot):
        app = pilot.app
        await play(pilot, "T", "=mine")
        await eventually(app, lambda: ground(app) == "#102030")
        await play(pilot, "escape")
        await eventually(app, lambda: ground(app) == "#14161C")
        await play(pilot, "T", "=mine", "enter")
        assert 'theme = "mine"' in lab.config_file.read_text()
        save('[colors]\nbackground = "#203040"', 1)
        await eventually(app, lambda: ground(app) == "#203040")
        save('[colors]\nbackground = "mud"', 2)
        await see(app, "mine.toml")
        assert ground(app) == "#203040"

    drive(shell(scenes.full()), scenario, SMALL)


def test_keys_are_remapped():
    async def scenario(pilot):
        await play(pilot, "p")
        assert "P prompt" in screen_text(pilot.app) and "prompt for" not in screen_text(pilot.app)
        await play(pilot, "P")
        await see(pilot.app, "prompt for auth-api")

    drive(shell(scenes.full(), keys={"prompt": "P"}), scenario, SMALL)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('prompt = "q"\nquit = "q"', "both `quit` and `prompt`"),
        ('promt = "P"', "Did you mean `prompt`"),
        ('stop = "C-x"', "no key"),
    ],
)
def test_a_bad_keymap_is_a_config_error(lab, line, words):
    lab.configure(f"[keys]\n{line}")
    assert words in lab.rostra("config", "check", code=3)["message"]


@pytest.mark.parametrize(("meanwhile", "selected"), [((), "new"), (("j",), "b")])
def test_a_new_member_is_selected_unless_the_operator_has_moved_on(meanwhile, selected):
    a, b = scenes.member("a", minutes=9), scenes.member("b", minutes=5)
    new, made = scenes.member("new", "waiting", cwd="/w/new"), [scenes.worktree("new")]
    gateway = scenes.of(a, b)
    gateway.answers["member create"] = lambda _, go: receipt("Started.", member_id=new.id) if go else scenes.START

    async def scenario(pilot):
        await play(pilot, "N", "=new", "enter", *meanwhile, becomes(gateway, a, b, new, worktrees=made))
        assert pilot.app.pane.fleet.selected.name == selected

    drive(shell(gateway), scenario, SMALL)


def test_the_selection_stays_on_a_worktree_in_which_an_agent_starts():
    other, made = scenes.member("other"), [scenes.worktree("new")]
    gateway, new = scenes.of(other), scenes.member("new", "waiting", cwd="/w/new", dialog_id=None)

    async def scenario(pilot):
        await play(pilot, becomes(gateway, other, worktrees=made), "j", becomes(gateway, other, new, worktrees=made))
        assert pilot.app.pane.fleet.selected.id == new.id
        await play(pilot, "a")
        assert "only in its pane: enter goes there" in screen_text(pilot.app)

    drive(shell(gateway), scenario, SMALL)


def test_the_form_offers_an_agent_that_is_installed():
    gateway = scenes.of(scenes.member("a"))
    gateway.answers["dash programs"] = board(installed=["codex"])

    async def scenario(pilot):
        await play(pilot, "n", "tab")
        await see(pilot.app, "● codex")
        await play(pilot, "escape", "N")
        await see(pilot.app, "● codex")

    drive(shell(gateway), scenario, SMALL)


def test_text_for_a_member_that_has_ended_is_a_draft_and_not_keys():
    gateway = scenes.of(scenes.member("a", "exited"), handoff=receipt("a is exited.", 5))

    async def scenario(pilot):
        await play(pilot, "p", "=Dry run", "escape")
        assert (gateway.executed, pilot.app.drafts) == ([], {"mb-a": "Dry run"})

    drive(shell(gateway), scenario, SMALL)


def test_with_256_colours_the_selection_stays_grey():
    Shell(Gateway(), Config(), few_colors=True)
    assert styled_text.parse_style("on_selection").bgcolor.downgrade(ColorSystem.EIGHT_BIT).number >= 232
    assert [styled_text.parse_style(each).bgcolor.number for each in ("added", "removed")] == [22, 52]


def test_a_crash_leaves_its_traceback_in_the_fault_log():
    app = shell(scenes.full())

    async def scenario(pilot):
        app.call_later(lambda: 1 / 0)
        await eventually(app, lambda: app.crash)

    with pytest.raises(ZeroDivisionError):
        drive(app, scenario, SMALL)
    path = paths.fault_log(os.environ)
    assert path in app.crash and "1 / 0" in Path(path).read_text()


def test_a_message_shows_even_if_a_region_is_looked_up_before_the_layout(lab):
    async def scenario(pilot):
        app = pilot.app
        await play(pilot)
        app.say("Mind the gap.")
        app.screen._compositor._full_map_invalidated = True
        assert app.notice.region
        await play(pilot, lambda _: None)
        assert "Mind the gap." in screen_text(app)

    drive(shell(scenes.full()), scenario, SMALL)


@pytest.mark.parametrize("width", [50, 60, 80, 100, 120])
def test_a_badge_never_pushes_the_state_out_of_a_row(width):
    member = scenes.member("round-the-invoice-total-once", "waiting", cwd="/w/a", unseen=True, context_pct=90)
    badges = {"check": "failed", "conflicts": ["a"], "race": "r", "running": True, "port": 20000}
    gateway = scenes.of(member)

    async def scenario(pilot):
        await play(pilot, becomes(gateway, member, worktrees=[scenes.worktree("a", 123456, 123456, **badges)]))
        row = next(line for line in screen_text(pilot.app).splitlines() if "◆ round-the" in line)
        assert "waiting   2m ★" in row and "↯✗" in row

    drive(shell(gateway), scenario, (width, 30))


def test_someone_who_never_plans_sees_nothing_of_plans():
    async def scenario(pilot):
        for keys in (["?"], ["N"], ["e"], ["f"], ["!"], ["p"], ["x"]):
            await play(pilot, *keys)
            assert not re.search(r"(?i)\b(mail|roles?|assignment|runs|the run|rostra member)\b", screen_text(pilot.app))
            await play(pilot, "escape")

    drive(shell(scenes.of(scenes.member("a"), **{"member create": scenes.START})), scenario, (200, 80))


def test_the_palette_finds_an_action_by_its_description():
    async def scenario(pilot):
        await play(pilot, ":", "=tend")
        assert pilot.app.screen._list.selected.id == "pull_request"

    drive(shell(scenes.full()), scenario)
