import time
from pathlib import Path

import pytest
from pytest_textual_snapshot import SVGImageExtension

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
def snap(lab, clock, snap_compare):
    """Compares the screen after some steps of `harness.play` with its snapshot."""

    def compare(gateway, *steps, size=harness.LARGE, **options):
        async def before(pilot):
            await harness.play(pilot, *steps)
            for editor in pilot.app.screen.query("Input, TextArea"):
                editor.cursor_blink = False

        assert snap_compare(harness.shell(gateway, **options), terminal_size=size, run_before=before)

    return compare
