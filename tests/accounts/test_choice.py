import time
from pathlib import Path

import pytest

from rostra.engine.accounts import quota_samples
from rostra.engine.accounts.quota_samples import SAMPLES, QuotaSample
from rostra.engine.backends.values import Quota, Usage, Window
from rostra.engine.context import Context, identity, supervisor_control
from rostra.engine.supervisor.duties.sample_quota import Duty
from tests.backends.claude.logins import make_login
from tests.conversations.records import append, ended_member, line, new_record
from tests.lab.fleet import call, row


@pytest.fixture(autouse=True)
def no_supervisor(monkeypatch):
    monkeypatch.setattr(supervisor_control, "ensure", lambda ctx: None)


def save(lab, label, used=None):
    home = make_login(lab, lab.dir / label)
    call("auth save", label=label, home=home)
    if used is not None:
        with Context() as ctx:
            quota_samples.save_sample(
                ctx, QuotaSample("claude", home, time.time(), (Window(300, used, time.time() + 600),))
            )
    return home


def chosen():
    return call("auth status", coding_agent="claude")["accounts"][0]["label"]


def test_the_default_homes_are_accounts_and_reading_creates_nothing(lab):
    accounts = call("auth capacity")["accounts"]
    assert [(each["backend"], each["label"], each["capacity"]) for each in accounts] == [
        (name, "default", None) for name in ("claude", "codex", "opencode")
    ]
    assert call("auth burn")["accounts"][0]["pct_per_hour"] is None
    assert not (lab.home / ".local/state").exists()


def test_new_members_get_the_chosen_account_and_old_ones_keep_theirs(lab):
    make_login(lab, lab.home / ".claude")
    first, home = ended_member("ada", "claude"), save(lab, "work")
    call("auth use", previous=True, code=4)
    call("auth use", label="work")
    assert call("auth use", label="work")["previous"] == "default"
    second = ended_member("ben", "claude")
    assert (first.account, second.account, second.home) == ("default", "work", home)
    assert ended_member("cy", "codex").account == "default"
    assert ended_member("di", "opencode").account is None
    call("auth save", label="personal")
    assert call("auth use", previous=True)["selected"] == chosen() == "personal"
    call("auth use", previous=True)
    call("auth forget", label="work")
    assert (chosen(), (lab.dir / "work/.credentials.json").exists()) == ("personal", True)
    accounts = {each["name"]: each["account"] for each in call("active")["members"]}
    assert (accounts["ada"], accounts["ben"]) == ("personal", None)


def test_bad_input_is_refused(lab):
    home = save(lab, "work")
    call("auth save", label="work", home=home)
    for verb, arguments, code, reason in [
        ("auth save", {"label": "../x"}, 2, "invalid_label"),
        ("auth save", {"label": "default"}, 2, "invalid_label"),
        ("auth save", {"label": "work", "home": str(lab.tmp)}, 5, "label_taken"),
        ("auth save", {"label": "twin", "home": home}, 5, "home_taken"),
        ("auth save", {"label": "x", "home": "nowhere"}, 4, "account_home_missing"),
        ("auth save", {"label": "x", "coding_agent": "opencode"}, 2, "accounts_unsupported"),
        ("auth use", {"label": "x"}, 4, "account_not_found"),
        ("auth use", {}, 2, "invalid_arguments"),
        ("member create", {"name": "a", "account": "x"}, 4, "account_not_found"),
        ("member create", {"name": "a", "account": "work", "coding_agent": "opencode"}, 2, "accounts_unsupported"),
    ]:
        assert call(verb, code=code, **arguments)["reason_code"] == reason
    call("auth save", label="work", coding_agent="codex", home=str(lab.home / ".codex"))
    assert call("auth use", label="work", code=5)["reason_code"] == "ambiguous_backend"
    ended_member("ada", "claude", token_hash=identity.token_hash("token"), capabilities=("*",))
    call("auth list", token="token", code=6)


def test_rotation_takes_the_healthiest_that_is_logged_in(lab):
    assert call("auth rotate", code=5)["reason_code"] == "no_other_account"
    save(lab, "empty", 100)
    call("auth use", label="empty")
    save(lab, "spent", 100)
    assert call("auth rotate", code=5)["limited_until"] > time.time()
    for label, used, best in [("low", 90, "low"), ("new", None, "new"), ("fair", 70, "fair"), ("worse", 75, "fair")]:
        save(lab, label, used)
        assert call("auth rotate")["selected"] == chosen() == best
    save(lab, "out", 0)
    (lab.dir / "out/.credentials.json").unlink()
    assert call("auth rotate")["selected"] == "fair"


def test_the_duty_keeps_new_figures_of_the_members_own_account_for_the_retention(lab):
    lab.configure("[accounts]\nretention_days = 1")
    home, now = save(lab, "work"), time.time()
    for name, age, arrived in [("ada", 100, 0), ("repeat", 90, 0), ("ancient", 90_000, 0), ("moved", 10, now)]:
        usage = Usage(quota=Quota((Window(300, 30.0),), now - age))
        ended_member(name, "claude", account="work", usage=usage, home_since=arrived)
    with Context(supervisor=True) as ctx:
        SAMPLES.insert(ctx.store, QuotaSample("claude", home, now - 95_000))
        Duty(ctx).tick()
        assert [each.at for each in SAMPLES.select(ctx.store)] == [now - 100]


@pytest.mark.agents
def test_an_ended_member_moves_without_a_start_and_never_over_other_turns(lab):
    session_id, path = new_record("claude")
    append(path, line("claude", "prompt", "one"))
    ended_member("ada", "claude", session_id=session_id)
    home = save(lab, "work")
    moved = call("auth use", label="work", member="ada")
    assert (moved["state"], moved["context_preserved"], row("ada")["account"]) == ("exited", True, "work")
    (copy,) = Path(home).rglob(f"{session_id}.jsonl")
    append(copy, line("claude", "prompt", "here"))
    append(path, line("claude", "prompt", "there"))
    refusal = call("auth use", previous=True, member="ada", code=5)
    assert (refusal["reason_code"], str(lab.home) in refusal["message"]) == ("conversation_diverged", False)
    assert ("there" in Path(path).read_text(), chosen()) == (True, "work")
