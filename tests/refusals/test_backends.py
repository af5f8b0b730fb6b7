"""What an agent's backend cannot do, before any program is started."""

import pytest

from rostra.engine import backends
from rostra.engine.backends.opencode import agent_preset, dialogs, moving
from rostra.engine.backends.values import Conversation, Dialog, Launch
from rostra.engine.context import Context
from tests.lab.standin import use_standin
from tests.refusals.asserting import raises


@pytest.fixture
def launch(lab):
    return lambda **more: Launch(name="a", cwd=str(lab.repo), env=lab.env, folder=str(lab.tmp), **more)


def test_a_described_agent_does_only_what_its_description_says(lab, launch):
    use_standin(lab)
    with Context() as ctx:
        standin = ctx.backend("standin")
    with raises("headless_unsupported", "standin"):
        standin.headless(launch())
    with raises("exec_unsupported", "standin"):
        standin.shell_input("ls")
    with raises("model_unsupported", "backends.standin.model_flag"):
        standin.command(launch(model="m1", permissions=None))


def test_claude_code(lab, launch):
    claude = backends.load("claude", {})
    with raises("bad_effort", "no effort `heroic`"):
        claude.command(launch(effort="heroic"))
    with raises("bad_session_id", "conversation id"):
        claude.command(launch(resume="billing"))
    gone = Conversation(home=str(lab.home / ".claude"), cwd=str(lab.repo), session_id="gone", folder=str(lab.tmp))
    with raises("conversation_missing", "gone"):
        claude.logins.copy_conversation(gone, str(lab.dir / "other"))


def test_codex_is_not_started_without_the_users_rules(lab, launch):
    (
        lab.write(lab.home / ".codex/rules/own.rules", 'prefix_rule(pattern=["rm"], decision="forbidden")'),
        lab.write(lab.dir / "other/rules", "a file, not a folder"),
    )
    codex, env = backends.load("codex", {}), lab.env | {"CODEX_HOME": str(lab.dir / "other")}
    asked = Launch(name="a", cwd=str(lab.repo), env=env, folder=str(lab.tmp), usual_home=str(lab.home / ".codex"))
    with raises("bad_agent_settings", "your Codex rules"):
        codex.prepare(asked)


def test_opencode(lab, launch, monkeypatch):
    in_the_way = lab.write(lab.home / ".opencode", "")
    with raises("preset_unwritable", "Make that folder writable"):
        agent_preset.install(lab.env)
    in_the_way.unlink(), lab.write(agent_preset.path(lab.env), "no front matter")
    with raises("preset_broken", "rostra.md"):
        agent_preset.read_rules(lab.env)
    with raises("dialog_unreadable", "rostra attach"):
        dialogs.answer_keys(Dialog("Run it?", ("Confirm", "Cancel")), 1)

    lab.write(lab.dir / "bin/opencode", "#!/bin/sh\nexit 1").chmod(0o755)
    lab.env["PATH"] = f"{lab.dir}/bin:{lab.env['PATH']}"
    monkeypatch.setattr(moving, "_read_folder", lambda home, session_id: "/elsewhere")
    with raises("conversation_not_moved", "keeps ses_1 in /elsewhere"):
        moving.place_conversation(launch(resume="ses_1"), str(lab.home))
