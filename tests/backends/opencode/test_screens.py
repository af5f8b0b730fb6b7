"""The screen rules, on captures of the real opencode. `LAB_KEEP_SCREENS=1 pytest test_found.py` renews them."""

import json
import os
import time
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rostra.engine.backends.base import Sight
from rostra.engine.backends.opencode import backend, editor
from rostra.engine.backends.values import Conversation, Dialog
from rostra.engine.errors import Refused
from rostra.engine.system.screen import Screen
from tests.backends.opencode.driving import SCREENS, kept_screen

NAMES = sorted(path.stem for path in SCREENS.iterdir())
FREE = ("idle", "empty")
NOT_FREE = [name for name in NAMES if kept_screen(name)[1] != FREE]


def look(screen, age=1000, arguments=(), folder=None):
    process = SimpleNamespace(pid=7, created_at=time.time() - age, age=age, argv=["opencode", *arguments], env={})
    return backend.look(Sight(screen, process, Conversation(home="/nowhere", cwd="/", folder=folder)))


def seen(screen, **options):
    reading = look(screen, **options)
    return reading.state, reading.editor


@pytest.mark.parametrize("name", NAMES)
def test_a_kept_screen_reads_as_it_did_live(name):
    screen, shown = kept_screen(name)
    assert seen(screen) == shown


@pytest.mark.parametrize("name", NAMES)
def test_no_screen_that_ends_above_its_footer_is_free(name):
    screen, _ = kept_screen(name)
    for height in range(screen.cursor_y + 5):
        for padding in ([], [""] * (screen.height - height)):
            assert seen(kept_screen(name, rows=screen.rows[:height] + padding)[0]) != FREE


@settings(max_examples=250)
@given(st.sampled_from(NOT_FREE), st.data())
def test_no_damage_makes_an_occupied_screen_free(name, data):
    screen, _ = kept_screen(name)
    rows = list(screen.lines)
    y, x = data.draw(st.integers(screen.height - 9, screen.height - 1)), data.draw(st.integers(0, screen.width))
    junk = data.draw(st.text("┃╹▀·/■ax日", min_size=1, max_size=9))
    match data.draw(st.sampled_from(["cut", "top", "shift", "junk", "drop", "repeat"])):
        case "cut":
            rows = [row[:x] for row in rows]
        case "top":
            rows = rows[y:]
        case "shift":
            rows = [row[x:] for row in rows]
        case "junk":
            rows[y] = rows[y][:x] + junk + rows[y][x + len(junk) :]
        case "drop":
            del rows[y]
        case "repeat":
            rows.insert(y, rows[y])
    # Damage that removes the draft itself leaves nothing to go by.
    if "second" not in screen.text or "second" in "".join(rows):
        assert seen(kept_screen(name, rows=rows if rows != screen.lines else screen.rows)[0]) != FREE


@given(st.lists(st.text("┃╹▀·△/ 1.esc\x1b[m日", max_size=30), max_size=12), st.integers(0, 9), st.integers(0, 12))
def test_noise_is_never_free(rows, x, y):
    assert seen(Screen(rows, cursor_x=x, cursor_y=y)) != FREE


@pytest.mark.parametrize(("old", "new"), [("┃", "│"), ("·", "|"), ("▀", "─"), (" /tmp", " tmp")])
def test_an_unfamiliar_release_is_unknown_and_says_why(old, new):
    rows = [row.replace(old, new) for row in kept_screen("idle")[0].lines]
    reading = look(kept_screen("idle", rows=rows)[0])
    assert (reading.state, reading.reason) == ("unknown", "the screen matches no rule for opencode")


def test_the_start():
    assert seen(Screen([""] * 30), age=2) == ("starting", "unknown")
    assert seen(Screen([""] * 30)) == ("unknown", "unknown")
    home, _ = kept_screen("home")
    assert seen(home, age=2) == FREE
    assert seen(home, age=2, arguments=["--session", "ses_1", "--fork"]) == ("starting", "unknown")


def test_a_signal_counts_only_if_this_process_wrote_it(tmp_path):
    screen, _ = kept_screen("idle")
    said = {"ready": True, "opened": True, "status": "busy", "menu": False, "session_id": "ses_1"}
    (tmp_path / "signal-8.json").write_text(json.dumps(said))
    assert look(screen, folder=str(tmp_path)).session_id is None
    file = (tmp_path / "signal-8.json").rename(tmp_path / "signal-7.json")
    reading = look(screen, folder=str(tmp_path))
    assert (reading.state, reading.session_id) == ("busy", "ses_1")
    os.utime(file, (1, 1))
    assert look(screen, folder=str(tmp_path)).session_id is None
    file.write_text(json.dumps(said | {"status": "idle", "opened": False}))
    assert (
        look(screen, folder=str(tmp_path), arguments=["--session", "ses_1"]).reason == "the conversation did not open"
    )


def test_a_button_is_never_chosen_blind():
    with pytest.raises(Refused):
        backend.answer_keys(Dialog("?", ("Allow once", "Allow always", "Reject")), 3)
    assert backend.answer_keys(Dialog("?", ("Allow once", "Allow always", "Reject"), 3), 1) == ["Right", "Enter"]


WORDS = st.sampled_from([" ", "\n", "\t", "a", "日", "🙂", "word ", "x" * 70, "y" * 140, "/a.png", "@b"])


@settings(max_examples=200)
@given(st.lists(WORDS, min_size=1, max_size=14).map("".join).filter(str.strip))
def test_pieces_lose_nothing_and_none_is_blank(text):
    pieces = editor.split_pastes(text)
    assert "".join(pieces) == text and all(piece.strip() for piece in pieces)
    # opencode trims a paste that it folds, and puts a space after it.
    arrives = "".join(piece if editor.text_after_pastes([piece]) == piece else piece.strip() + " " for piece in pieces)
    assert arrives.rstrip() == text.rstrip()


def test_the_home_screen_is_free_when_a_worktrees_long_name_wraps_below_the_version():
    rows = kept_screen("home")[0].rows
    last = max(at for at, row in enumerate(rows) if Screen([row]).text.strip())
    assert seen(kept_screen("home", rows=[*rows[: last - 1], rows[last], "  of-the-branch", ""])[0]) == FREE
