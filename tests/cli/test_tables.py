import time

import click
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from rostra.cli import tables
from rostra.engine.system.text import CONTROL

ID = "tk-01JC4Z3V9W8X7Y6T5S4R3Q2P1N"


def lines(rows, columns, room):
    return click.unstyle(tables.render(rows, columns, room)).split("\n")


def test_cells_and_heads_read_as_people_say_them():
    row = {"state_since": time.time() - 200, "at": time.time() - 7300, "context_pct": 41.6, "memory_bytes": 2**20}
    row |= {"parked": False, "paths": ["a", "b"], "pane_id": None}
    assert lines([row], list(row), None) == [
        "FOR  WHEN    CONTEXT  MEMORY  PARKED  PATHS  PANE",
        "3m   2h ago  42%      1M      no      a, b   -",
    ]


def test_a_narrow_terminal_keeps_ids_whole_and_the_ends_of_paths():
    row = {"id": ID, "title": "漢字" * 30, "role": None, "cwd": "/a/long/way/down/to/the/project", "branch": "b" * 40}
    head, line, note = lines([row], list(row), 72)
    assert head.split() == ["ID", "TITLE", "FOLDER"] and "BRANCH" in note
    assert line.startswith(f"{ID}  漢字") and line.endswith("/the/project") and line.count("…") == 2
    assert all(value in lines([row], list(row), None)[1] for value in row.values() if value)


def test_a_reason_goes_on_below():
    assert lines([{"name": "ann", "why": "a dialog waits for a person"}], ["name", "why"], 24) == [
        "NAME  WHY",
        "ann   a dialog waits for",
        "      a person",
    ]


TEXTS = st.text(st.sampled_from("ab 漢é\u0301🙂\x1b[\n\t\x9b"), max_size=50)


@given(
    st.lists(st.fixed_dictionaries(dict.fromkeys(["name", "cwd", "pane_id", "why"], TEXTS)), min_size=1, max_size=3),
    st.integers(4, 120),
)
def test_any_text_fits_any_terminal(rows, room):
    shown = lines(rows, list(rows[0]), room)
    assert len(shown) > len(rows)
    assert all(cell_len(line) <= room and not CONTROL.search(line) for line in shown)
