import asyncio
import json

import jsonschema
import pytest

from rostra.cli import tools
from rostra.engine.dispatch import catalog
from rostra.engine.system.ids import new_id
from tests.config.calls import call
from tests.lab.standin import use_standin
from tests.mail.people import hire


def test_every_verb_makes_a_sound_tool():
    verbs = catalog.load_all()
    assert len({tools.tool_name(verb.name) for verb in verbs}) == len(verbs)
    for verb in verbs:
        schema = tools.input_schema(verb)
        jsonschema.Draft202012Validator.check_schema(schema)
        assert ("execute" in schema["required"]) == verb.mutates
        assert len(schema["properties"]) == len(verb.fields) + 2 * verb.mutates, f"{verb.name} has twin arguments"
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
def test_a_member_works_through_the_sdks_client(lab):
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
