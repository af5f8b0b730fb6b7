"""The command line where its output or its folder fails."""

import os

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("either_way")]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="There is no /dev/full.")
@pytest.mark.parametrize("words", ["task list", "task list --json", "--help", "logs nobody --json"])
def test_output_that_cannot_be_written_is_one_line_of_error(lab, words):
    done = lab.run("sh", "-c", f"rostra {words} >/dev/full", check=False)
    assert (done.returncode, len(done.stderr.splitlines())) == (7, 1), done.stderr
    assert "The output could not be written: No space left on device" in done.stderr


@pytest.mark.parametrize("words", ["status", "task list", "member create a"])
def test_a_deleted_folder_is_named(lab, words):
    done = lab.run("bash", "-c", f"mkdir gone && cd gone && rmdir ../gone && rostra {words}", check=False)
    assert done.returncode == 4 and f"{lab.repo}/gone, has been deleted" in done.stderr, done.stderr


@pytest.mark.parametrize(
    ("words", "code"), [("task list >&-", 0), ("nope 2>&-", 2), ("task import --plan-file - <&-", 2)]
)
def test_a_closed_stream_is_like_an_empty_one(lab, words, code):
    done = lab.run("bash", "-c", f"rostra {words}", check=False)
    assert done.returncode == code and "fault" not in done.stderr and "Traceback" not in done.stderr
