"""The screen rules, over screens captured from the real Codex."""

import json
from datetime import datetime
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rostra.engine.backends.codex import editor, screen
from rostra.engine.system.screen import SGR, Screen

CAPTURED = {path.stem: json.loads(path.read_text()) for path in Path(__file__).with_name("screens").glob("*.json")}
GROUPS = {
    ("starting", "unknown"): "loading",
    ("idle", "empty"): "fresh idle declined failed plan_mode after_escape narrow_no_colour spawned limit narrow_limit",
    ("busy", "empty"): "working streaming narrow_working",
    ("idle", "draft"): "draft draft_empty_first_line draft_of_spaces draft_folded draft_scrolled draft_wrapped "
    "shell_mode shell_command command_menu mention_menu",
    ("unknown", "unknown"): "history_search transcript shortcuts command_centre subagent_view side_chat "
    "side_chat_split",
    ("waiting", "unknown"): "approval narrow_approval subagent_approval trust update login new_conversation "
    "model_picker open_elsewhere",
}
EXPECTED = {name: reading for reading, names in GROUPS.items() for name in names.split()}
FREE = GROUPS["idle", "empty"].split()


def load(name, **changes):
    return Screen(**CAPTURED[name] | changes)


def is_free(shown):
    reading = screen.read_state(shown)
    return (reading.state, reading.editor) == ("idle", "empty")


@pytest.mark.parametrize("name", sorted(CAPTURED))
def test_reading(name):
    reading = screen.read_state(load(name))
    assert (reading.state, reading.editor) == EXPECTED[name]
    assert (reading.reason is None) == (reading.state in ("idle", "busy"))


def test_a_dialog_is_the_same_however_it_wraps():
    dialog = screen.read_state(load("narrow_approval")).dialog
    assert dialog.question.startswith("Would you like to run the following command?")
    assert dialog.question.endswith("$ touch\nsome/long/path/to/a/file/that/wraps/around")
    assert (dialog.options[2], dialog.selected) == ("No, and tell Codex what to do differently (esc)", 1)
    assert dialog.id != screen.read_state(load("approval")).dialog.id


@pytest.mark.parametrize("name", ["working", "streaming", "narrow_working", "approval"])
def test_work_shows_without_a_title(name):
    assert screen.read_state(load(name, title="")).state == EXPECTED[name][0]


def test_an_unfamiliar_state_in_our_title_is_unknown():
    reading = screen.read_state(load("spawned", title=CAPTURED["spawned"]["title"].replace("Ready", "Pondering")))
    assert (reading.state, reading.editor) == ("unknown", "unknown")


def test_holds_needs_the_whole_text_and_no_more():
    assert editor.holds(load("draft"), "\nsecond line")
    assert editor.holds(load("draft_folded"), "x" * 2800)
    assert editor.holds(load("draft_scrolled"), "\n".join(f"l{number}" for number in range(60)))
    for name, text in [
        ("draft", "second"),
        ("draft", "second line and more"),
        ("draft_empty_first_line", "\nsecond line"),
        ("draft_folded", "x" * 2801),
        ("draft_scrolled", "\n".join(f"l{number}" for number in range(59))),
        ("mention_menu", "see @READ"),
        ("command_menu", "/"),
        ("shell_command", "env | grep -i codex | cut -c1-50"),
        ("idle", "Ask Codex to do anything"),
        ("approval", "1. Yes, proceed (y)"),
    ]:
        assert not editor.holds(load(name), text), name


def test_a_limit_and_its_reset():
    noon = datetime(2026, 12, 25, 12).timestamp()
    assert screen.limit_notice(load("failed")) is None
    assert screen.reset_time(screen.limit_notice(load("narrow_limit")), noon) == noon + 9 * 3600 + 57 * 60
    assert screen.reset_time("Try again at Dec 27th, 2026 11:59 AM.", noon) == noon + 48 * 3600
    assert screen.reset_time("Try again later.", noon) is None


@pytest.mark.parametrize("name", sorted(CAPTURED))
def test_no_cut_off_screen_is_free(name):
    rows = CAPTURED[name]["rows"]
    for kept in range(len(rows)):
        assert not is_free(load(name, rows=rows[:kept])), kept
        assert not is_free(load(name, rows=rows[:kept] + [""] * (len(rows) - kept))), kept
    assert not is_free(load(name, rows=[SGR.sub("", row) for row in rows]))


NOISE = st.text(st.sampled_from("›!─ •1.?x\x1b[;m2日"), min_size=1, max_size=30)


@settings(max_examples=150)
@given(st.sampled_from(sorted(set(CAPTURED) - set(FREE))), st.data())
def test_garbling_frees_no_screen(name, data):
    rows = list(CAPTURED[name]["rows"])
    index = st.integers(0, len(rows) - 1)
    for _ in range(data.draw(st.integers(1, 4))):
        y = data.draw(index)
        rows[y] = data.draw(st.sampled_from(["", rows[y][: len(rows[y]) // 2], rows[data.draw(index)]]) | NOISE)
    cursor = data.draw(st.just({}) | st.fixed_dictionaries({"cursor_x": st.integers(0, 3), "cursor_y": index}))
    assert not is_free(load(name, rows=rows, **cursor))


@given(st.sampled_from(FREE), st.sampled_from(["above", "editor", "below", "hints"]), NOISE)
def test_noise_in_the_editors_frame_is_not_free(name, where, noise):
    rows, y = list(CAPTURED[name]["rows"]), CAPTURED[name]["cursor_y"]
    rows[{"above": y - 1, "editor": y, "below": y + 1, "hints": -1}[where]] = "x" + noise
    assert not is_free(load(name, rows=rows))


@given(st.lists(NOISE, max_size=12), st.integers(0, 4), st.integers(0, 12))
def test_an_unfamiliar_screen_is_unknown_with_a_reason(rows, x, y):
    reading = screen.read_state(Screen(rows, cursor_x=x, cursor_y=y))
    assert (reading.state, reading.reason) == ("unknown", screen.UNFAMILIAR)
