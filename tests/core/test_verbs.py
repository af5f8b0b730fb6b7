"""What every verb gets from its declaration."""

import shlex

import pytest

from rostra.engine.declaration.command_line import command_line
from rostra.engine.dispatch import catalog
from rostra.engine.lifecycle import stopping
from rostra.engine.system.ids import new_id
from rostra.engine.system.redaction import redact
from tests.lab.fleet import call, row
from tests.lab.standin import use_standin


@pytest.mark.parametrize("name", catalog.verb_names())
def test_a_verb_has_help_and_examples(name):
    verb = catalog.load(name)
    assert verb.name == name and verb.summary.endswith(".") and all(field.help for field in verb.fields)
    assert verb.options["examples"] and all(f" {name}" in example for example in verb.options["examples"])


def test_a_command_line_keeps_text_as_text():
    line = command_line(catalog.load("member rename"), {"target": "-x", "name": "$(b) 'c'"})
    assert shlex.split(line) == ["rostra", "member", "rename", "--execute", "--", "-x", "$(b) 'c'"]


def test_failures_are_receipts_too(lab):
    assert lab.rostra("handoff", code=2)["status"] == "blocked"
    assert lab.rostra("member", "stop", "nobody", code=4)["schema"] == "rostra.member-stop.v1"
    assert lab.rostra("inbox", "clean", "--operation-id", "7", code=2)["reason_code"] == "invalid_operation_id"
    assert lab.rostra("active", env={"ROSTRA_TOKEN": ""}, code=6)["reason_code"] == "invalid_token"
    plain = lab.run("rostra", "member", "stop", "nobody", check=False)
    assert plain.stdout == "" and "nobody" in plain.stderr


def test_a_fault_in_the_middle_uses_up_the_id(lab, monkeypatch):
    use_standin(lab)
    call("member create", name="a", coding_agent="standin")
    same = new_id("op")
    with monkeypatch.context() as patch:
        patch.setattr(stopping, "stop", lambda *_, **__: 1 / 0)
        fault = call("member stop", target="a", operation_id=same, code=1)
    assert call("member stop", target="a", operation_id=same, code=1) == fault
    assert row("a")["state"] == "idle"


@pytest.mark.parametrize(
    "secret",
    [
        "sk-ant-api03-" + "a1B" * 10,
        "sk-proj-" + "a1B" * 10,
        "ghp_" + "a1B" * 12,
        "AKIA" + "A1B2" * 4,
        "xoxb-1234-" + "a1B" * 5,
        "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.a1Ba1B",
        "Bearer " + "a1B" * 8,
        'DB_PASSWORD="a1Ba1Ba1B"',
        "https://me:a1Ba1B@example.invalid",
        "-----BEGIN RSA PRIVATE KEY-----\n" + "a1Bc" * 16 + "\na1B=\n-----END RSA PRIVATE KEY-----",
    ],
)
def test_keys_of_the_usual_shapes_are_hidden(secret):
    hidden = redact(f"before {secret} after")
    assert "1B" not in hidden and hidden.startswith("before ") and hidden.endswith(" after")


def test_ordinary_text_is_not():
    text = "task-01JC4 used 1200 tokens: see disk-usage-by-folder-and-day at https://example.invalid:8080/a@b"
    assert redact(text) == text
