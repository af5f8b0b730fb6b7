import asyncio
import json
import subprocess

import jsonschema
import pytest
from msgspec.structs import replace

from rostra.cli import tools
from rostra.engine.dispatch import catalog
from rostra.engine.lifecycle import launch
from rostra.engine.system.ids import new_id
from tests.config.calls import call
from tests.lab import own_settings
from tests.lab.lab import until
from tests.lab.standin import use_standin
from tests.mail.people import hire


def test_every_verb_makes_a_sound_tool():
    verbs = catalog.load_all()
    assert len({tools.tool_name(verb.name) for verb in verbs}) == len(verbs)
    for verb in verbs:
        schema = tools.input_schema(verb)
        jsonschema.Draft202012Validator.check_schema(schema)
        assert ("execute" in schema["required"]) == verb.mutates
        assert len(schema["properties"]) == len(verb.fields) + (2 if verb.mutates else tools._is_listing(verb)), (
            f"{verb.name} has twin arguments"
        )
    assert "prompt" in tools.input_schema(catalog.load("handoff"))["properties"]
    assert "as" in tools.input_schema(catalog.load("inbox resolve"))["properties"]


def test_the_operator_gets_all_but_what_needs_a_terminal(lab):
    names = {verb.name for verb in tools.offered(None)}
    assert {"handoff", "config set"} <= names and "attach" not in names
    assert tools.call(None, "attach", {"target": "x"}).receipt["reason_code"] == "unknown_verb"


def test_a_bad_token_gets_no_server(lab):
    done = lab.run("rostra", "mcp", env={"ROSTRA_TOKEN": "stale"}, check=False)
    assert (done.returncode, done.stdout) == (6, "") and "ROSTRA_TOKEN" in done.stderr


@pytest.mark.slow
def test_a_member_works_through_the_sdks_client(lab, either_way):
    from mcp import Client, StdioServerParameters

    use_standin(lab)
    hire("ann", "lead")
    server = StdioServerParameters(command="rostra", args=["mcp"], env=lab.env | {"ROSTRA_TOKEN": "ann"})

    async def session():
        async with Client(server) as client:

            async def use(tool, **arguments):
                result = await client.call_tool(tool, arguments)
                receipt = json.loads(result.content[0].text)
                assert (receipt, result.is_error) == (result.structured_content, receipt["status"] == "blocked")
                return receipt

            names = {tool.name for tool in (await client.list_tools()).tools}
            assert {"send", "inbox", "inbox_ack", "active"} <= names and not {"config_set", "member_exec"} & names
            denied = await use("config_set", key="limits.concurrent", value="9", execute=True)
            assert denied["reason_code"] == "capability_denied"

            slow = asyncio.create_task(use("wait", target="ann", **{"for": ["exited"]}, timeout=300))
            mail = {"target": "operator", "message": "héllo"}
            assert "`execute` is required" in (await use("send", **mail))["message"]
            assert "`execute` is required" in (await use("send", **mail, execute="false"))["message"]
            assert "There are: target" in (await use("send", **mail, execute=True, to="x"))["message"]
            assert (await use("send", **mail, execute=False))["reason_code"] == "dry_run"
            once = mail | {"execute": True, "operation_id": new_id("op")}
            first, second = await asyncio.gather(use("send", **once), use("send", **once))
            assert first == second
            assert [(each["sender"], each["body"]) for each in call("inbox")["messages"]] == [("ann", "héllo")]

            assert not slow.done()
            call("member stop", target="ann")
            await slow
            assert (await use("inbox"))["reason_code"] == "invalid_token"

    asyncio.run(session())


def find_shared_servers(lab):
    return [each for each in lab.processes() if "rostra.cli.mcp_server" in each.cmdline()]


@pytest.mark.slow
def test_callers_share_one_server_keep_their_own_folders_and_outlive_it(lab, either_way):
    from mcp import Client, MCPError, StdioServerParameters

    # The path of a socket has about 100 bytes.
    env = lab.env | {"XDG_STATE_HOME": str(lab.dir / ("long" * 40))}
    other = lab.make_repo(lab.dir / "other")
    slow = "touch ../started; until [ -e ../go ]; do sleep 0.05; done".replace("..", str(lab.dir))
    lab.configure(f"[workspace]\nvalidate = {json.dumps(slow)}")
    lab.git("worktree", "add", "-qb", "feature", lab.dir / "mine")

    def connect(folder):
        return Client(StdioServerParameters(command="rostra", args=["mcp"], env=env, cwd=folder))

    async def session():
        async with connect(lab.repo) as one, connect(other) as two:
            projects = [(await each.call_tool("whoami", {})).structured_content["project"] for each in (one, two)]
            assert projects == [str(lab.repo), str(other)]
            (server,) = find_shared_servers(lab)
            asked = {"target": str(lab.dir / "mine"), "execute": True, "operation_id": new_id("op")}
            check = asyncio.create_task(one.call_tool("workspace_check", asked))
            await asyncio.to_thread(until, (lab.dir / "started").exists)
            server.kill()
            with pytest.raises(MCPError, match="outcome is unknown"):
                await check
            (lab.dir / "started").unlink()
            (lab.dir / "go").touch()
            assert (await one.call_tool("workspace_check", asked)).structured_content["check"] == "passed"
            assert not (lab.dir / "started").exists(), "the check ran twice"
            assert (await two.list_tools()).tools and len(find_shared_servers(lab)) == 1

    asyncio.run(session())


@pytest.mark.slow
def test_an_agent_may_fall_back_to_the_older_protocol_before_its_probe_is_answered(lab):
    """Copilot CLI does so when the server is slow to start."""
    envelope = {"protocolVersion": "2026-07-28", "clientCapabilities": {}}
    hello = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "lab", "version": "1"}}
    meta = {f"io.modelcontextprotocol/{key}": value for key, value in envelope.items()}
    requests = [(1, "server/discover", {"_meta": meta}), (2, "initialize", hello)]
    with subprocess.Popen(["rostra", "mcp"], env=lab.env, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as relay:
        for number, method, params in requests:
            line = json.dumps({"jsonrpc": "2.0", "id": number, "method": method, "params": params})
            relay.stdin.write(f"{line}\n".encode())
        relay.stdin.flush()
        answer = next(each for each in map(json.loads, relay.stdout) if each["id"] == 2)
    assert answer["result"]["protocolVersion"] == "2025-11-25"


def test_the_first_request_has_the_tools_even_if_the_server_is_slow(lab, backend, monkeypatch):
    slow = replace(launch.MCP, argv=["sh", "-c", 'sleep 3; exec "$@"', "sh", *launch.MCP.argv])
    monkeypatch.setattr(launch, "MCP", slow)
    call("member create", name="ada", coding_agent=backend, prompt="Who are you?\nLAB:tool=rostra.whoami {}")
    assert "You are ada" in str(until(lambda: lab.model.requests("tool_result"), "the tool's answer")[0]["results"])
    # Codex lists its tools in the prompt.
    assert backend == "codex" or any("rostra" in str(name) for name in lab.model.requests("prompt")[0]["tools"])


@pytest.mark.agents
def test_the_first_request_of_claude_code_has_the_tools_with_hooks_turned_off(lab, monkeypatch):
    own_settings.add_json(lab, ".claude/settings.json", disableAllHooks=True)
    test_the_first_request_has_the_tools_even_if_the_server_is_slow(lab, "claude", monkeypatch)
