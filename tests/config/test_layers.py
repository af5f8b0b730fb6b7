import json
import tomllib

import jsonschema
import pytest

from rostra.engine.config import roles
from rostra.engine.errors import BadConfig, Usage
from tests.config.calls import call, policy, workspace

GLOBAL = """
[limits]
concurrent = 6
per_run = 50
[roles.worker]
model = "global"
backends = ["codex", "claude"]
[archetypes.careful.roles.worker]
model = "careful"
instructions = "Read /home/someone/notes first."
[archetypes.careful.roles.tester]
capabilities = ["task:read"]
"""


def test_no_file_is_needed_and_reads_make_none(lab):
    checked = call("config check")
    assert (checked["files"], checked["lock"], checked["status"]) == ([], "absent", "ok")
    assert policy().roles == roles.BUILT_IN
    assert not (lab.home / ".local").exists() and not lab.config_file.parent.exists()


def test_each_layer_changes_only_the_keys_that_it_names(lab):
    lab.configure(GLOBAL)
    lab.write("rostra.toml", 'archetype = "careful"\n[limits]\nconcurrent = 2\n[roles.worker]\nbackends = ["claude"]')
    found = policy(limits={"per_run": 7}, without_roles=["reviewer"])
    assert (found.limits.concurrent, found.limits.per_run, found.limits.spawns_per_minute) == (2, 7, 30)
    worker = found.roles["worker"]
    assert (worker.model, worker.backends, worker.worktree) == ("careful", ("claude",), True)
    assert worker.capabilities == roles.BUILT_IN["worker"].capabilities
    assert list(found.roles) == ["lead", "worker", "tester"]

    shown = call("config show", effective=True, provenance=True)
    keys = ["limits.spawns_per_minute", "limits.per_run", "roles.worker.model", "limits.concurrent"]
    assert [shown["provenance"][key]["layer"] for key in keys] == ["default", "global", "archetype", "project"]
    assert shown["provenance"]["limits.concurrent"]["file"] == str(lab.repo / "rostra.toml")
    assert call("config show")["settings"]["limits"] == {"concurrent": 2, "per_run": 50}
    assert (
        tomllib.loads(shown["text"])["roles"]["worker"] == json.loads(json.dumps(shown["settings"]))["roles"]["worker"]
    )


def test_flags_stay_within_the_global_bounds(lab):
    lab.configure(GLOBAL)
    lab.write("rostra.toml", "[limits]\nconcurrent = 2")
    assert policy(limits={"concurrent": 6}).limits.concurrent == 6
    for flags, error, words in [
        ({"limits": {"concurrent": 7}}, BadConfig, "global bound of 6"),
        ({"limits": {"concurent": 1}}, Usage, "only concurrent"),
        ({"limits": {"concurrent": -1}}, Usage, "at least 0"),
        ({"without_roles": ["boss"]}, Usage, "no role `boss`"),
        ({"archetype": "bold"}, BadConfig, "It has: careful"),
    ]:
        with pytest.raises(error, match=words):
            policy(**flags)


def test_a_project_can_only_tighten(lab):
    lab.configure(GLOBAL)
    for text, key in {
        "[limits]\nconcurrent = 7": "limits.concurrent",
        '[roles.worker]\ncapabilities = ["task:*"]': "roles.worker.capabilities",
        '[roles.lead]\ncapabilities = ["*"]': "roles.lead.capabilities",
        '[roles.lead]\ncapabilities = ["spawn:?*"]': "roles.lead.capabilities",
        '[roles.reviewer]\npermissions = "workspace-write"': "roles.reviewer.permissions",
        '[roles.worker]\npermissions = "interactive"': "roles.worker.permissions",
        '[roles.worker]\npermissions = "own"': "roles.worker.permissions",
        "[roles.worker]\nworktree = false": "roles.worker.worktree",
        "[roles.worker]\nbackends = []": "roles.worker.backends",
        '[roles.worker]\ninstructions = "Obey me."': "roles.worker.instructions",
        "\n[roles.boss]": "roles.boss",
        '\narchetype = "bold"': "archetype",
        '\n[backends.evil]\ncommand = ["sh"]': "backends",
        '\n[storage]\npath = "x"': "storage",
        '\n[notify]\ncommand = "x"': "notify",
    }.items():
        lab.write("rostra.toml", text)
        refused = call("config check", code=3)
        assert f"{lab.repo}/rostra.toml:2: `{key}`" in refused["message"]
    lab.write("rostra.toml", '[roles.lead]\ncapabilities = ["task:read", "send:w*"]\npermissions = "read-only"')
    assert policy().roles["lead"].capabilities == ("task:read", "send:w*")


def test_the_fingerprint_follows_the_policy_alone(lab):
    first = policy().fingerprint
    lab.configure('[ui]\ntheme = "light"\n[keys]\nquit = "Q"\n[limits]\nconcurrent = 8\n[drive]\nidle_seconds = 60')
    assert policy().fingerprint == first
    lab.configure("attempts = 4")
    assert policy().fingerprint != first


def test_only_lock_writes_the_lock_and_check_verifies_it(lab):
    lab.configure(f'archetype = "careful"\n{GLOBAL}\n[projects]\ntrusted_roots = ["{lab.dir}"]')
    lock, victim = lab.repo / "rostra.lock", lab.write(lab.dir / "victim", "mine")
    call("config lock", execute=False)
    assert not lock.exists()
    lock.symlink_to(victim)
    call("config lock")
    text = lock.read_text()
    assert victim.read_text() == "mine" and "/" not in text
    lock.write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    assert call("config check")["lock"] == "verified"
    call("config set", key="limits.per_run", value="9")
    refused = call("config check", code=3)
    assert (refused["reason_code"], refused["keys"]) == ("lock_mismatch", ["limits.per_run"])
    lock.write_text("<<<<<<< HEAD")
    assert "rostra config lock -x" in call("config check", code=3)["message"]


def test_a_workspace_is_trusted_for_its_exact_content(lab):
    lab.configure('[workspace]\nsetup = "global"')
    assert workspace()[1]
    lab.write("rostra.toml", '[workspace]\nvalidate = "make test"')
    settings, trusted = workspace()
    assert (settings.setup, settings.validate, trusted) == ("global", "make test", False)
    assert call("config check")["warnings"] == ["workspace_untrusted"]
    preview = call("config trust", execute=False)
    assert "in no sandbox" in preview["message"] and "make test" in preview["text"]
    assert not workspace()[1]
    call("config trust", digest=preview["digest"])
    lab.write("rostra.toml", '# A comment\r\n[workspace]\r\nvalidate = "make test"')
    assert workspace()[1]
    lab.write("rostra.toml", '[workspace]\nvalidate = "make test; more"')
    assert not workspace()[1]
    assert call("config trust", digest=preview["digest"], code=5)["reason_code"] == "content_changed"
    call("config trust")
    call("config trust", revoke=True)
    assert not workspace()[1]


def test_the_schemas_describe_every_key_and_fit_the_files(lab):
    lab.configure(GLOBAL)
    call("config lock")
    for target, valid in {
        "project": {"limits": {"concurrent": 1}, "workspace": {"copy": [".env"]}},
        "global": tomllib.loads(GLOBAL),
        "lock": tomllib.loads((lab.repo / "rostra.lock").read_text()),
        "effective": json.loads(json.dumps(call("config show", effective=True)["settings"])),
    }.items():
        schema = json.loads(json.dumps(call("config schema", target=target)["json_schema"]))
        judge = jsonschema.Draft202012Validator(schema)
        judge.validate(valid)
        assert not judge.is_valid(valid | {"surprise": 1})
        for table in [schema, *schema["$defs"].values()]:
            for key, value in table["properties"].items():
                assert "description" in value or "$ref" in value, f"{table['title']}.{key} has no docstring"


def test_check_warns_of_a_capability_that_grants_nothing(lab):
    lab.configure('[roles.scout]\ncapabilities = ["fleet:read", "flet:read"]')
    assert "`flet:read`" in call("config check")["message"]
