import time
from pathlib import Path

import libtmux  # noqa: F401  # As `launch.run` does, before Textual replaces stdout.
import pytest
from pytest_textual_snapshot import SVGImageExtension
from textual.widgets import Input, TextArea

from rostra.tui.widgets.row_list import RowList
from tests.tui import harness

SNAPSHOTS = Path(__file__).parents[2] / "snapshots"
SVGImageExtension.dirname = classmethod(lambda cls, *, test_location: str(SNAPSHOTS / test_location.basename))


@pytest.fixture(params=[harness.SMALL, harness.LARGE], ids=["80x24", "160x48"])
def size(request):
    return request.param


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(time, "time", lambda: harness.NOW)


@pytest.fixture
def snap(lab, clock, snap_compare, monkeypatch):
    """Compares the screen after some steps of `harness.play` with its snapshot."""
    monkeypatch.setattr(Input, "_toggle_cursor", lambda self: None)
    monkeypatch.setattr(TextArea, "_toggle_cursor_blink_visible", lambda self: None)

    def compare(gateway, *steps, size=harness.LARGE, **options):
        async def before(pilot):
            await harness.play(pilot, *steps)
            # Behind a dialog, a row gets its mark for a draft only with the next read, whenever that comes.
            for rows in pilot.app.pane.query(RowList):
                rows.repaint()
            await harness.settle(pilot)

        assert snap_compare(harness.shell(gateway, **options), terminal_size=size, run_before=before)

    return compare
