"""A pull request in the dash, with real keys, and its notifications through a real ntfy server."""

import json
import re
import socket
import subprocess
import urllib.request
from contextlib import suppress
from pathlib import Path

import pytest

from tests.forge.work import make_worktree
from tests.lab import parts
from tests.lab.fleet import call
from tests.lab.lab import until
from tests.lab.standin import use_standin
from tests.tui.terminal import Terminal

pytestmark = pytest.mark.slow
MANUAL = Path(__file__).parents[2] / "docs/pull-requests.md"


@pytest.fixture
def phone(lab, github):
    """Sets the manual's `[notify] command`, with a local server. Returns what reads the messages back."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    (table,) = re.findall(r"^\[notify\]\n.*ntfy.*", MANUAL.read_text(), re.MULTILINE)
    lab.configure(table.replace("https://ntfy.example.com", f"http://{address}"))

    def read():
        with suppress(OSError), urllib.request.urlopen(f"http://{address}/my-topic/json?poll=1") as answer:
            return [json.loads(line)["message"] for line in answer]

    # By default it answers 60 requests, and then one in five seconds.
    argv = [parts.program("ntfy"), "serve", "--listen-http", address, "--visitor-request-limit-burst", "100000"]
    with subprocess.Popen(argv, env=lab.env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            until(lambda: read() == [])
            yield read
        finally:
            server.kill()


def test_one_key_opens_it_and_the_row_and_the_phone_follow(lab, github, phone):
    make_worktree(lab, "invoice", {"a": "1\n"}, "Print invoices\n\nAs PDF.", stopped=True)
    desk = Terminal(lab, "rostra", size=(130, 32))
    desk.see("invoice")
    desk.keys("O")
    desk.see("As PDF.")
    desk.keys("End")
    desk.type(" on A4")
    desk.keys("Enter")
    desk.see("push invoice to origin/rostra/invoice and open a pull request")
    desk.see("against origin/main")
    desk.keys("Enter")
    desk.see("#1 is open")
    assert (github.pull(1)["title"], github.pull(1)["body"]) == ("Print invoices on A4", "As PDF.")

    github.set_check(head := github.pull(1)["head"], "tests", False)
    desk.see("#1 ✗")
    red = "Pull request #1 of invoice is red (repo). Failed: tests."
    until(lambda: red in phone(), phone)
    github.failure = (502, {})
    desk.see("#1 STALE")
    github.approve(1)
    github.set_check(head, "tests", True)
    github.failure = None
    desk.see("#1 ✓ ok")
    until(lambda: "ready to merge (repo). Its checks have passed, and it is approved." in phone()[-1], phone)
    assert phone().count(red) == 1

    desk.keys("O")
    desk.see("Review by reviewer: approved")
    desk.keys("L")
    desk.see(f"merge #1 at {head[:12]}")
    desk.keys("y")
    desk.see("#1 merged")
    assert github.pull(1)["state"] == "merged" and "L land" not in desk.screen
    desk.keys("L")
    desk.see("#1 is already merged")


def test_the_key_first_commits_work_that_has_no_commit(lab, github):
    use_standin(lab)
    folder = call("member create", name="invoice", coding_agent="standin", worktree=True)["cwd"]
    Path(folder, "a").write_text("1\n")
    desk = Terminal(lab, "rostra", size=(130, 32))
    desk.see("uncommitted")
    desk.keys("O")
    desk.see("Commit everything in a worktree")
    desk.keys("End")
    desk.type(" on A4")
    desk.keys("Enter")
    desk.see("This would commit a in")
    desk.keys("Enter")
    desk.see("Push a worktree and open its pull request")
    desk.keys("Enter")
    desk.see("against origin/main")
    desk.keys("Enter")
    desk.see("#1 is open")
    assert github.pull(1)["title"].endswith(" on A4") and github.pull(1)["head"] == lab.git(
        "rev-parse", "rostra/invoice"
    )
