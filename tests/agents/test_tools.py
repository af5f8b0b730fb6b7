"""What each real agent gets of a large or a slow answer over MCP."""

import json
import re

import pytest

from rostra.cli import tools
from tests.lab import agents
from tests.lab.fleet import call
from tests.lab.lab import until
from tests.work.team import create

WITH_TOOLS = (*agents.NAMES, "copilot", "pi", "qwen")
FILES = {f"src/módulo_{n:03}.py": "".join(f'\t"{n}.{line}" \\ \x1b 字\n' for line in range(30)) for n in range(200)}


def read_pages(tool, **arguments):
    """Follow the cursor, and check that no answer is larger than any agent shows."""
    pages = [{"next_cursor": None, "has_more": True}]
    while pages[-1]["has_more"]:
        after = {"after": cursor} if (cursor := pages[-1]["next_cursor"]) else {}
        pages.append(tools.call(None, tool, arguments | after).receipt)
        assert len(json.dumps(pages[-1], ensure_ascii=False, separators=(",", ":")).encode()) < 20_000
    assert len(pages) > 2
    return pages[1:]


def test_pages_are_small_and_skip_nothing(lab):
    for name, text in FILES.items():
        lab.write(name, text)
    assert "".join(page["text"] for page in read_pages("workspace_diff")) == call("workspace diff", whole=True)["text"]
    create(description='"\\\n' * 9000)
    assert "".join(page["text"] for page in read_pages("task_show", task="1")).count('"\\') == 9000
    for number in range(60):
        call("send", target="operator", message=f"{number} " + '"' * 500)
        call("task create", title=f"{number} " + "字" * 150)
    assert sum(len(page["messages"]) for page in read_pages("inbox", limit=100)) == 60
    assert sum(len(page["tasks"]) for page in read_pages("task_list", limit=100)) == 61
    assert sum(len(page["events"]) for page in read_pages("events", limit=200)) == len(
        call("events", limit=200)["events"]
    )


@pytest.mark.agents
@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[] if name == "pi" else pytest.mark.long) for name in WITH_TOOLS]
)
def test_a_page_of_a_diff_reaches_the_model_whole(lab, use_agent, name):
    made = call("member create", name="ada", coding_agent=use_agent(name), worktree=True)
    for path, text in FILES.items():
        lab.write(f"{made['worktree']}/{path}", text)
    call("handoff", target="ada", prompt="Look.\nLAB:tool=rostra.workspace_diff {}", wait=0)
    seen = until(lambda: lab.model.requests("tool_result"))[0]["results"][0]
    page = tools.call(None, "workspace_diff", {"target": "ada"}).receipt
    assert re.findall(r"\d+\.\d+(?=\\+\")", seen) == re.findall(r'\d+\.\d+(?=")', page["text"]) != []
    assert page["next_cursor"] in seen


@pytest.mark.agents
@pytest.mark.long
@pytest.mark.parametrize(("name", "seconds"), [("pi", 70), ("copilot", 200), ("qwen", 320)])
def test_a_slow_call_is_waited_for(lab, use_agent, name, seconds):
    lab.write(".git/hooks/pre-commit", f"#!/bin/sh\nsleep {seconds}").chmod(0o755)
    made = call("member create", name="ada", coding_agent=use_agent(name), worktree=True)
    lab.write(f"{made['worktree']}/new", "1")
    asked = json.dumps({"message": "New", "execute": True})
    call("handoff", target="ada", prompt=f"Commit.\nLAB:tool=rostra.workspace_commit {asked}", wait=0)
    assert "Committed" in until(lambda: lab.model.requests("tool_result"), "", seconds + 90)[0]["results"][0]
