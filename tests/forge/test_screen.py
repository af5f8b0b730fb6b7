"""A pull request in the dash, with real keys, and its notifications through a real ntfy server."""

import json
import re
import socket
import subprocess
import urllib.request
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest

from tests.forge.work import listed, make_worktree
from tests.lab import parts
from tests.lab.fleet import call
from tests.lab.lab import until
from tests.lab.standin import received, use_standin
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
    # Its default cache, in memory, refuses a message that arrives during a read.
    argv += ["--cache-file", lab.dir / "ntfy.db", "--cache-startup-queries", "pragma journal_mode = WAL"]
    with subprocess.Popen(argv, env=lab.env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            until(lambda: read() == [])
            yield read
        finally:
            server.kill()


def confirm(desk, outcome):
    """A test types so fast that its Enter may be taken for a part of stray text."""
    desk.keys("Enter")
    until(lambda: outcome in desk.screen or "enter again" in desk.screen, lambda: desk.screen)
    if outcome not in desk.screen:
        desk.keys("Enter"), desk.see(outcome)


def test_one_key_opens_it_and_the_row_and_the_phone_follow(lab, github, phone):
    make_worktree(lab, "invoice", {"a": "1\n"}, "Print invoices\n\nAs PDF.", stopped=True)
    desk = Terminal(lab, "rostra", size=(130, 32))
    desk.see("invoice")
    desk.keys("O")
    desk.see("As PDF.")
    desk.keys("End")
    desk.type(" on A4")
    desk.see("Into main of owner/shop, from rostra/invoice. It pushes 1 file: a.")
    desk.keys("Tab", "Tab", "Tab", "Left")
    confirm(desk, "#1 is open")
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


def test_one_dialog_commits_and_opens_and_a_key_sends_a_red_check_back(lab, github):
    use_standin(lab)
    folder = call("member create", name="invoice", coding_agent="standin", worktree=True)["cwd"]
    Path(folder, "a").write_text("1\n")
    desk = Terminal(lab, "rostra", size=(130, 32))
    desk.see("uncommitted")
    desk.keys("O")
    desk.see("It commits and pushes 1 file")
    desk.keys("End")
    desk.type(" on A4")
    confirm(desk, "#1 is open")
    assert github.pull(1)["title"] == lab.git("log", "-1", "--format=%s", "rostra/invoice") == "Invoice on A4"
    assert github.pull(1)["head"] == lab.git("rev-parse", "rostra/invoice") and listed("invoice")["tended"]

    desk.keys("O"), desk.see("t stop tending"), desk.keys("t"), desk.see("stop tending #1"), desk.keys("Enter")
    desk.see("no longer tended")
    github.set_check(github.pull(1)["head"], "tests", False, "Totals differ.")
    desk.see("#1 ✗"), desk.see("b send back"), desk.keys("b")
    until(lambda: "> Totals differ." in "".join(received(lab)))


@pytest.mark.slow
def test_a_stack_of_three_goes_to_main_by_squash_with_the_keys(lab, gitea):
    lab.configure('merge_method = "squash"')
    gitea.protect_main("tests", strict=True)
    names, desk, judged = ("one", "two", "three"), Terminal(lab, "rostra", size=(130, 32)), set()
    for number, name in enumerate(names):
        base = f"rostra/{names[number - 1]}" if number else "main"
        make_worktree(lab, name, {"shared": f"{name}\n", name: ""}, f"Add {name}", base, stopped=True)

    desk.see("three")

    def select(name):
        desk.keys("/"), desk.see("esc"), desk.keys("C-u"), desk.type(name), desk.keys("Enter"), desk.see(f"{name} →")

    def is_ready(name):
        for pull in (each for each in gitea.list_pulls() if each["head"] not in judged):
            judged.add(pull["head"]), gitea.set_check(pull["head"], "tests", True)
        return listed(name)["needs"] == "ready" and listed(name)["checks"]

    for number, name in enumerate(names, 1):
        select(name), desk.keys("O"), desk.see("It pushes 2 files")
        confirm(desk, f"#{number} is open")
    for number, name in enumerate(names, 1):
        until(partial(is_ready, name), lambda: call("pr list"), pause=0.5)
        select(name), desk.see(f"#{number} is ready"), desk.keys("O"), desk.see("L merge"), desk.keys("L")
        (
            desk.see(f"merge #{number} at"),
            desk.see("into main"),
            desk.keys("y"),
            desk.see(f"#{number} is merged into main"),
        )
    desk.see("main ↓3"), desk.keys("P"), desk.see("fast-forward main by 3 commits"), desk.keys("y")
    desk.see("main has got 3 commits")
    assert lab.git("log", "-3", "--format=", "--name-only").split() == [
        "shared",
        "three",
        "shared",
        "two",
        "one",
        "shared",
    ]
