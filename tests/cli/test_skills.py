import pytest

from rostra.engine import skills
from tests.config.calls import call
from tests.lab import model_server


def states(**arguments):
    return [skill["state"] for skill in call("skills install", coding_agent="claude", **arguments)["skills"]]


def test_an_older_copy_is_replaced_and_an_edited_one_is_never_lost(lab):
    mine, other = (lab.home / ".claude/skills" / name / "SKILL.md" for name in ("rostra", "rostra-team"))
    assert states(execute=False) == ["missing", "missing"] and not mine.exists()
    assert states() == ["installed", "installed"] and states() == ["current", "current"]
    edited = mine.read_text().replace("Observe", "Look")
    mine.write_text(edited)
    skills.install(str(other), "From an older release.\n")
    assert call("skills install", execute=False)["warnings"] == ["skill_edited"]
    assert states() == ["edited", "installed"] and mine.read_text() == edited
    assert states(force=True) == ["installed", "current"]
    assert [backup.read_text() for backup in mine.parent.glob("*.bak")] == [edited]
    call("skills install", coding_agent="opencode", code=2)


@pytest.mark.agents
@pytest.mark.parametrize("argv", [["claude", "-p", "hello"], ["codex", "exec", "hello"]], ids=lambda argv: argv[0])
def test_the_agent_offers_the_skills_to_its_model(lab, argv, monkeypatch):
    # The model's log leaves out the system text, in which the skills are listed.
    bodies = []
    monkeypatch.setattr(model_server.Handler, "record", lambda self, turn, body: bodies.append(body))
    call("skills install", coding_agent=argv[0])
    lab.run(*argv)
    received = str(bodies)
    assert "- rostra: " in received and "- rostra-team: " in received
