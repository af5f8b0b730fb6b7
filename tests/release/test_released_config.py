"""What users saved with the last release stays valid when a later one adds settings, capabilities and keys."""

import pytest

from rostra.engine.config import keys
from tests.release.installation import Installation

OWN = """
[limits]
per_run = 50
[drive]
idle_seconds = 90
[roles.worker]
instructions = "Write tests."
[roles.scribe]
capabilities = ["task:read"]
model = "~/models/small"
"""


def add_what_a_later_release_might(installed):
    for name, old, new in (
        ("schema.py", "    per_run: Count", "    later_limit: Count = 5\n    per_run: Count"),
        ("schema.py", "    worktree: bool = False", "    later_key: bool = False\n    worktree: bool = False"),
        ("schema.py", "    idle_seconds: Seconds", "    later_pause: Seconds = 5\n    idle_seconds: Seconds"),
        ("roles.py", '"assignment:finish",', '"assignment:finish", "later:read",'),
        ("roles.py", "BUILT_IN = {", 'BUILT_IN = {"later_role": Role(later_key=True),'),
    ):
        path = installed.package / "engine/config" / name
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))


@pytest.mark.slow
@pytest.mark.parametrize("config", ["", OWN], ids=["defaults", "own"])
def test_locks_and_stopped_runs_stay_valid_until_the_user_changes_something(lab, config):
    installed = Installation(lab)
    rostra, lock = installed.rostra, lab.repo / "rostra.lock"
    lab.configure(config)
    if config:
        lab.write("rostra.toml", '[roles.reviewer]\ncapabilities = ["task:read"]\n')
    fingerprint = rostra("config", "lock", "-x")["fingerprint"]
    locked = lock.read_text()
    rostra("run", "start", *(["--limit", "concurrent=2", "--without-role", "lead"] if config else []), "-x")
    rostra("task", "create", "Before", "-x")
    recover = ("run", "recover", rostra("stop", "-x")["run_id"], "--reason", "Upgraded")

    installed.upgrade()
    add_what_a_later_release_might(installed)
    checked = rostra("config", "check")
    assert (checked["lock"], checked["fingerprint"]) == ("verified", fingerprint)
    rostra("config", "lock", "-x")
    assert lock.read_text() == locked

    for change, key in (
        ("[roles.reviewer]\nlater_key = true", "roles.reviewer.later_key"),
        ("[roles.later_role]\nworktree = true", "roles.later_role.worktree"),
        ("[roles.reviewer]\nworktree = true", "roles.reviewer.worktree"),
    ):
        lab.write(lab.config_file, f"{config}\n{change}")
        assert rostra("config", "check", code=3)["keys"] == [key]
        assert rostra(*recover, code=5)["reason_code"] == "policy_changed"
    if config:
        lab.write(lab.config_file, config.replace("per_run = 50", ""))
        assert rostra("config", "check", code=3)["keys"] == ["limits.per_run"]

    lab.write(lab.config_file, config)
    rostra(*recover, "-x")
    assert rostra("task", "create", "After", "-x")["status"] == "ok"
    assert rostra("status")["status"] == "ok"
    assert "roles.worker" in rostra("run", "reload", "-x")["changed"]


@pytest.mark.parametrize("place", ["dash", keys.EVERYWHERE])
@pytest.mark.parametrize("action", ["prompt", "quit"])
def test_a_default_key_gives_way_to_the_users(monkeypatch, place, action):
    monkeypatch.setitem(keys.DEFAULTS[place], "later", "f7 f8")
    monkeypatch.setitem(keys.DEFAULTS["dash"], "zoom", "z f9")
    assert keys.resolve({})["later"] == ("f7", "f8")
    keymap = keys.resolve({action: "f7 f9"})
    assert (keymap[action], keymap["later"], keymap["zoom"]) == (("f7", "f9"), ("f8",), ("z",))
    assert keys.resolve({action: "z"})["zoom"] == ("f9",)
    with pytest.raises(ValueError, match="to both"):
        keys.resolve({action: "f7", "later": "f7"})


def test_a_new_pane_keeps_the_users_keys(monkeypatch):
    monkeypatch.setitem(keys.DEFAULTS, "later_pane", {"later": "f7"})
    assert keys.resolve({"quit": "f7"})["later"] == ()
