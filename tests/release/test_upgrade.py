"""Upgrading in place from the last release, while its agents, supervisor and MCP servers run."""

import asyncio
import json
import shutil
from pathlib import Path

import psutil
import pytest

from rostra.engine import VERSION
from rostra.engine.store.database import FORMAT
from tests.lab.lab import until
from tests.release.installation import Installation
from tests.work.team import do, tool

HAND_IN = do("workspace_commit", message="Work") + do("finish", status="completed", summary="Done.")


@pytest.fixture
def installed(lab):
    return Installation(lab)


def read_supervisor(lab):
    pid, _, version = json.loads((lab.home / ".local/state/rostra/store-files/supervisor.json").read_text())[:3]
    return pid, version


def is_running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.agents
def test_a_team_at_work_loses_nothing(lab, installed):
    rostra, python = installed.rostra, str(installed.python)

    def members():
        return {each["name"]: each for each in rostra("member", "list")["members"]}

    def hand(target, prompt):
        rostra("handoff", target, "--prompt-file", lab.write(lab.dir / "prompt", prompt), "-x")

    def states():
        return [each["state"] for each in rostra("task", "list")["tasks"]]

    def results(marker):
        rows = [row for row in lab.model.requests("tool_result") if marker in row["text"]]
        return rows[-1]["results"] if rows else []

    def mcp_servers():
        found = psutil.process_iter(["cmdline"])
        return {each.pid for each in found if {python, "rostra.cli.mcp_server"} <= set(each.info["cmdline"] or ())}

    rostra("run", "start", "--lead", "-x")
    rostra("task", "create", "One", "--description", f"LAB:run=echo one > one.txt\n{HAND_IN}", "-x")
    rostra("task", "create", "Two", "--description", "LAB:run=echo two > two.txt\n", "-x")
    one = rostra("spawn", "worker", "--task", "1", "--coding-agent", "opencode", "-x")
    two = rostra("spawn", "worker", "--task", "2", "--coding-agent", "codex", "-x")
    until(Path(two["worktree"], "two.txt").exists)
    until(lambda: states()[0] == "submitted", lambda: results("One"), pause=0.5)
    until(lambda: all(each["state"] == "idle" for each in members().values()), members, pause=0.5)
    assert states() == ["submitted", "in_progress"]
    pane = members()["lead"]["pane_id"]
    lab.type(pane, "a draft")
    lab.see(pane, "a draft")
    hand("lead", "Queued before the upgrade.")
    servers, (old_pid, old_version) = mcp_servers(), read_supervisor(lab)
    old_supervisor = psutil.Process(old_pid)
    assert old_version == "0.2.0" and is_running(old_supervisor) and servers

    installed.upgrade()
    # Even a read replaces the old supervisor, and migrates only when that has ended.
    assert states() == ["submitted", "in_progress"]
    assert not is_running(old_supervisor)
    until(lambda: read_supervisor(lab)[1] == VERSION)
    assert not lab.model.prompts("Queued before the upgrade.") and "a draft" in lab.screen(pane)
    lab.keys(pane, "C-u")
    until(lambda: lab.model.prompts("Queued before the upgrade."), lambda: rostra("inbox", "list", "--all"))

    hand(two["member"], f"Hand it in.\n{HAND_IN}")
    until(lambda: states() == ["submitted", "submitted"], lambda: results("Hand it in."), pause=0.5)
    steps = [tool("inbox")]
    for number, worker in enumerate((one, two), 1):
        steps += [do("workspace_integrate", assignment=worker["assignment_id"])]
        steps += [do("task_close", task=str(number), summary="In")]
    hand("lead", f"Land them.\n{''.join(steps)}")
    until(lambda: len(results("Land them.")) == len(steps), lambda: results("Land them."))
    assert "finished task 1" in str(rostra("inbox"))
    assert states() == ["closed", "closed"], results("Land them.")
    assert [(lab.repo / name).read_text() for name in ("one.txt", "two.txt")] == ["one\n", "two\n"]
    assert len(lab.model.prompts("Queued before the upgrade.")) == 1
    assert (lab.home / ".local/state/rostra/store-files/supervisor.log").read_text() == ""

    # Without the record that the old release's launcher leaves, the member would be `lost`.
    until(lambda: members()["lead"]["state"] == "idle", members, pause=0.5)
    lab.type(pane, "/exit")
    lab.see(pane, "/exit")
    lab.keys(pane, "Enter")
    until(lambda: members().get("lead", {}).get("state") == "exited", lambda: lab.screen(pane), pause=0.5)


def serve(lab, installed, session):
    """Runs `session(use, client)` against a server that is started as a member's is."""
    from mcp import Client, StdioServerParameters

    arguments = ["-P", "-m", "rostra.cli", "mcp"]
    server = StdioServerParameters(command=str(installed.python), args=arguments, env=lab.env, cwd=lab.repo)

    async def run():
        async with Client(server) as client:

            async def use(name, **arguments):
                return (await client.call_tool(name, arguments)).structured_content

            await client.list_tools()
            await session(use, client)

    asyncio.run(run())


@pytest.mark.slow
def test_a_server_of_the_last_release_goes_on(lab, installed):
    installed.rostra("task", "create", "Before", "-x")

    async def session(use, client):
        old = until(lambda: [each for each in lab.processes() if "rostra.cli.mcp_server" in each.cmdline()])[0]
        installed.upgrade()
        # The old server ends by itself, and a new one takes over.
        await asyncio.to_thread(until, lambda: not is_running(old))
        assert (await use("task_create", title="After", execute=True))["status"] == "ok"
        assert "task_create" in {each.name for each in (await client.list_tools(cache_mode="refresh")).tools}

    serve(lab, installed, session)
    assert [each["title"] for each in installed.rostra("task", "list")["tasks"]] == ["Before", "After"]


@pytest.mark.slow
def test_a_server_of_this_release_goes_on_after_the_next_upgrade(lab, installed):
    from mcp import MCPError

    installed.upgrade()

    async def session(use, client):
        assert (await use("task_create", title="Before", execute=True))["status"] == "ok"
        shutil.rmtree(installed.package / "engine")
        with pytest.raises(MCPError, match="Call the tool again"):
            await use("task_list")

        installed.upgrade()
        engine = installed.package / "engine"
        for path, old, new in (
            (engine / "__init__.py", VERSION, "99.0.0"),
            (engine / "store/database.py", f"FORMAT = {FORMAT}", f"FORMAT = {FORMAT + 1}"),
        ):
            path.write_text(path.read_text().replace(old, new))
        lab.write(engine / f"store/schema/{FORMAT + 1}/tasks.sql", "UPDATE tasks SET title = 'Migrated';")
        assert [each["title"] for each in (await use("task_list"))["tasks"]] == ["Migrated"]
        assert (await use("task_create", title="After", execute=True))["status"] == "ok"

    serve(lab, installed, session)
