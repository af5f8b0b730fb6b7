import json
from types import SimpleNamespace

import pytest

from rostra.engine.backends.opencode import agent_preset, backend
from rostra.engine.backends.values import Launch
from rostra.engine.errors import BadConfig, Usage
from tests.backends.opencode.driving import MCP

SHIPPED = agent_preset.SHIPPED.read_text()


@pytest.fixture
def launch(tmp_path):
    def make(env=(), folder="a", **fields):
        env = {"HOME": str(tmp_path), **dict(env)}
        return Launch(name="m", cwd=str(tmp_path), env=env, folder=str(tmp_path / folder), **fields)

    return make


def settings(command):
    return json.loads(command.env["OPENCODE_CONFIG_CONTENT"].splitlines()[0])


def test_the_base_command_changes_nothing(launch, tmp_path):
    assert backend.command(launch(prompt="-x")).argv == ["opencode", "--agent", "rostra"]
    assert not list(tmp_path.iterdir())
    own = backend.command(launch(permissions=None, resume="ses_1"))
    assert (own.argv, own.session_id, settings(own)) == (["opencode", "--session", "ses_1"], "ses_1", {})


@pytest.mark.parametrize("model", ["", "m1", "/m1", "lab/", "--x/y"])
def test_a_model_needs_its_provider(launch, model):
    with pytest.raises(Usage, match="provider/model"):
        backend.command(launch(model=model))


def test_a_member_hands_on_the_users_settings_and_none_of_its_own(launch, tmp_path):
    (tmp_path / "tui.json").write_text('\ufeff{"plugin": ["./mine.js"], // a note\r\n"theme": "a//b",}')
    users = {"OPENCODE_CONFIG_CONTENT": '{"model": "a/b"}', "OPENCODE_TUI_CONFIG": str(tmp_path / "tui.json")}
    outer = backend.command(launch(users, permissions="read-only", mcp=MCP))
    inner = backend.command(launch(outer.env, folder="b", permissions=None))
    assert settings(inner) == {"model": "a/b"}
    plugins = [(tmp_path / name).as_uri() for name in ("mine.js", "b/rostra-plugin.js")]
    assert json.loads(inner.files[inner.env["OPENCODE_TUI_CONFIG"]]) == {"plugin": plugins, "theme": "a//b"}
    with pytest.raises(BadConfig, match="OPENCODE_CONFIG_CONTENT"):
        backend.command(launch({"OPENCODE_CONFIG_CONTENT": "{"}))


def test_an_edited_preset_is_kept_and_used(launch):
    plain = launch()
    backend.prepare(plain)
    assert backend.problems(plain.env) == []
    edited = SHIPPED.replace("preset 1", "preset 0").replace("mode:", "tools:\n  x: false\nmode:")
    edited = "\ufeff" + edited.replace('    "su *"', "\n    make *: ask # slow\n    'su *'").replace("\n", "\r\n")
    agent_preset.path(plain.env).write_bytes(edited.encode())
    backend.prepare(plain)
    assert agent_preset.path(plain.env).read_bytes() == edited.encode()
    assert settings(backend.command(plain))["agent"]["rostra"]["permission"]["bash"]["make *"] == "ask"
    (problem,) = backend.problems(plain.env)
    assert problem.status == "warning" and "outdated" in problem.message and "mv " in problem.remedy


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (SHIPPED, ""),
        ("deny\n---", "deny"),
        ("permission:", "permissions:"),
        ("primary", "subagent"),
        ("mode: primary", "disable: true"),
        ('"sudo *": deny', '"sudo *": never'),
        ('"sudo *": deny', '"sudo *":'),
        ('"sudo *": deny', '"sudo * deny'),
        ('  "su *"', ' "su *"'),
        ('"su *"', '"sudo *"'),
        ('  "*": allow\n  plan', "  *: allow\n  plan"),
    ],
)
def test_a_broken_preset_is_refused(launch, old, new):
    plain = launch()
    backend.prepare(plain)
    agent_preset.path(plain.env).write_text(SHIPPED.replace(old, new))
    with pytest.raises(BadConfig, match="mv "):
        backend.command(plain)
    assert [problem.status for problem in backend.problems(plain.env)] == ["error"]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("opencode", True),
        ("/x/opencode.exe --agent run ../project", True),
        ("opencode --prompt serve", True),
        ("opencode run hello", False),
        ("opencode --log-level INFO serve", False),
        ("opencode --version", False),
        ("node /bin/opencode", False),
    ],
)
def test_only_the_interactive_agent_is_recognised(line, expected):
    assert backend.recognises(SimpleNamespace(name="opencode", argv=line.split(), env={})) is expected


def test_a_headless_turn_that_failed_is_not_completed():
    error = json.dumps({"type": "error", "sessionID": "ses_1", "error": {"data": {"message": "no"}}})
    result = backend.headless_result(f"noise\n{error}\n", 0)
    assert (result.completed, result.session_id, result.error) == (False, "ses_1", "no")
    assert not backend.headless_result("", 0).completed
