"""The screen rules and the other pure rules, on captured screens and on damaged copies of them."""

from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rostra.engine.backends.claude import backend, pasting, screens, state
from rostra.engine.system.screen import Screen
from tests.backends.claude import captured

KEPT = captured.load()
# The pid file says idle in a search, in shell mode and over a draft, so the screen alone must stop us.
IDLE = {"status": "idle"}
FREE = [name for name, kept in KEPT.items() if kept["means"] == ["idle", "empty"]]
OCCUPIED = [name for name, kept in KEPT.items() if kept["means"][1] != "empty"]


def screen_of(name, **changes):
    return Screen(**KEPT[name]["screen"] | changes)


def is_free(screen):
    reading = state.read_screen_state(screen, IDLE, young=False)
    return (reading.state, reading.editor) == ("idle", "empty")


@pytest.mark.parametrize("name", sorted(set(KEPT) - {"agent-view"}))
def test_a_captured_screen_keeps_its_meaning(name):
    reading = state.read_screen_state(screen_of(name), KEPT[name]["facts"], young=False)
    assert [reading.state, reading.editor] == KEPT[name]["means"]
    assert bool(reading.reason) == (reading.state not in ("idle", "busy"))


@pytest.mark.parametrize("name", OCCUPIED)
def test_no_part_of_an_occupied_screen_is_free_wherever_the_cursor_is(name):
    rows, cursor_y = KEPT[name]["screen"]["rows"], KEPT[name]["screen"]["cursor_y"]
    for cut in range(len(rows) + 1):
        assert not is_free(screen_of(name, rows=rows[cut:], cursor_y=cursor_y - cut))
        assert not is_free(screen_of(name, cursor_x=2, cursor_y=cut))
        if name != "subagent-in-view":  # Only its last rows tell it from the main conversation.
            assert not is_free(screen_of(name, rows=rows[:cut]))


@settings(max_examples=300)
@given(st.sampled_from(FREE), st.integers(-1, 2), st.sampled_from(["lose", "blank", "cut", "shift", "soil"]), st.data())
def test_damage_to_the_editor_or_its_frame_is_never_free(name, offset, damage, data):
    kept = KEPT[name]["screen"]
    rows, y = list(kept["rows"]), kept["cursor_y"] + offset
    box, line = screens.find_editor(screen_of(name)), screen_of(name).lines[y]
    if offset == 2:
        y, line = y + box.under.index(box.footer), box.footer
    if damage == "lose":
        del rows[y]
    else:
        # An editor's row that is cut behind its prompt is an empty editor.
        end = data.draw(st.integers(0, len(line) - 1 if offset in (-1, 1) else 1))
        junk = data.draw(st.text("abc#│▌ü", min_size=1, max_size=5))
        rows[y] = {"blank": "", "cut": line[:end], "shift": " " + line, "soil": line[:end] + junk + line[end:]}[damage]
    assert not is_free(screen_of(name, rows=rows))


@settings(max_examples=200)
@given(
    st.lists(
        st.sampled_from([row for kept in KEPT.values() for row in kept["screen"]["rows"]]) | st.text(), max_size=30
    ),
    st.integers(-1, 5),
    st.integers(-1, 30),
)
def test_a_jumble_is_read_without_failure_and_needs_a_known_status_to_be_idle(rows, x, y):
    screen = Screen(rows, cursor_x=x, cursor_y=y, width=50)
    assert not is_free(screen) or screen.lines[y].startswith(screens.PROMPT)
    for facts in ({}, {"status": "new"}, {"status": ["idle"]}):
        assert state.read_screen_state(screen, facts, young=False).state in ("unknown", "waiting")
    assert not pasting.editor_holds(screen, "some words of ours")


def test_an_unfamiliar_release_is_unknown_with_a_reason():
    for old, new in [("❯", ">"), ("─", "━"), ("mode on", "mode")]:
        rows = [row.replace(old, new) for row in KEPT["idle"]["screen"]["rows"]]
        reading = state.read_screen_state(screen_of("idle", rows=rows), IDLE, young=False)
        assert (reading.state, reading.editor) == ("unknown", "unknown") and reading.reason


def test_the_end_of_a_repeating_text_is_not_taken_for_all_of_it():
    rule = "─── ↑ 7 more ".ljust(50, "─")
    screen = Screen([rule, "  ab", "  ab", "  ab", "─" * 50, "  ⏸ manual mode on"], cursor_x=4, cursor_y=3, width=50)
    assert pasting.editor_holds(screen, "\n".join(["ab"] * 10))
    assert not pasting.editor_holds(screen, "\n".join(["ab"] * 11))
    assert not pasting.editor_holds(screen_of("permission"), "touch declined")


def test_a_dialog_that_someone_types_into_offers_no_options():
    assert screens.find_dialog(screen_of("permission")) and not screens.find_dialog(
        screen_of("permission", cursor_x=11)
    )


@given(st.lists(st.sampled_from(["\n", "\t", "😀" * 200, "word " * 90, "a.png", "[I", "ultraplan", " "]), min_size=1))
def test_pieces_are_small_and_make_up_the_text(parts):
    pieces = pasting.split_pastes("".join(parts), 35)
    assert "".join(pieces) == "".join(parts)
    assert all(0 < len(each.replace("\t", "    ").encode("utf-16-le")) <= 1400 for each in pieces)
    assert all(each.count("\n") <= 2 for each in pieces)


@pytest.mark.parametrize(
    ("line", "recognised"),
    [
        ("claude", True),
        ("claude --name mcp -- -p", True),
        ("/u/.local/share/claude/versions/2.1.358 --resume", True),
        ("/u/lib/node_modules/@anthropic-ai/claude-code/bin/claude.exe", True),
        ("node --no-warnings /u/lib/node_modules/@anthropic-ai/claude-code/cli.js", True),
        ("claude -p hello", False),
        ("claude mcp serve", False),
        ("claude daemon run", False),
        ("bash /u/bin/claude", False),
        ("vim claude", False),
        ("node", False),
        ("", False),
    ],
)
def test_only_the_interactive_agent_is_recognised(line, recognised):
    assert backend.recognises(SimpleNamespace(argv=line.split(), env={})) == recognised
