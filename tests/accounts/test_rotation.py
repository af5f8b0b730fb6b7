import json
import threading
import time
from http.server import ThreadingHTTPServer

import pytest

from rostra.engine.context import Context
from tests.backends.claude.logins import NO_TOKEN, make_login
from tests.backends.codex.logins import make_home
from tests.backends.codex.test_launch import Limits
from tests.conversations.talking import history, killed, request, say, start, stored, without_tools
from tests.lab.fleet import arrives, call, free, hand, reach, row
from tests.lab.lab import until

pytestmark = pytest.mark.agents


def two_accounts(lab, monkeypatch, backend):
    """`one`, which is chosen, and `two`. The model's log shows their logins as `login-one` and `login-two`."""
    without_tools(monkeypatch)
    for name, value in NO_TOKEN.items():
        monkeypatch.setenv(name, value)
        lab.env[name] = value
    for label in ("one", "two"):
        home, login = lab.dir / f"vault-{label}", f"login-{label}"
        make_login(lab, home, login) if backend == "claude" else make_home(lab, login, home)
        call("auth save", label=label, coding_agent=backend, home=str(home))
    call("auth use", label="one")


def left(label):
    return next(each for each in call("auth capacity")["accounts"] if each["label"] == label)


def moves():
    with Context() as ctx:
        return ctx.store.value("SELECT count(*) FROM account_moves")


@pytest.mark.parametrize("vendor", ["claude", pytest.param("codex", marks=pytest.mark.long)])
def test_a_member_at_its_limit_moves_to_the_other_account(lab, monkeypatch, vendor):
    two_accounts(lab, monkeypatch, vendor)
    pane = start("ada", vendor)["pane_id"]
    assert (row("ada")["account"], left("one")["capacity"], left("one")["age_seconds"]) == ("one", None, None)
    say(lab, "ada", "first", "LAB:used=10")
    until(lambda: left("one")["capacity"] == "HIGH", lambda: left("one"))
    assert (left("one")["left_pct"], left("one")["weekly_left_pct"], left("one")["members"]) == (83, 83, 1)
    assert request(lab, "first")["login"] == "login-one"
    with Context() as ctx:
        until(lambda: ctx.store.value("SELECT count(*) FROM quota_samples"))
    say(lab, "ada", "second", "LAB:used=60")
    until(lambda: left("one")["capacity"] == "MED", lambda: left("one"))
    burn = next(each for each in call("auth burn")["accounts"] if each["label"] == "one")
    assert (burn["window_minutes"], burn["resets_first"]) == (300, False)
    assert burn["pct_per_hour"] * burn["span_seconds"] / 3600 == pytest.approx(50, rel=0.6)

    lab.type(pane, "x")
    reach("ada", held_because="draft_in_editor")
    assert call("auth use", label="two", member="ada", code=5)["reason_code"] == "member_not_idle"
    lab.keys(pane, "BSpace")
    free("ada")

    assert hand("ada", "word-third LAB:limit")["reason_code"] == "provider_rejected"
    assert reach("ada", state="limited")["limited_until"] > time.time()
    assert (left("one")["capacity"], left("two")["capacity"]) == ("EMPTY", None)
    waiting = hand("ada", "word-fourth")
    assert waiting["held_because"] == "limited"

    settings = lab.dir / "vault-two" / {"claude": ".claude.json", "codex": "config.toml"}[vendor]
    trusting = settings.read_text()
    settings.write_text(trusting.replace(str(lab.repo), "/elsewhere"))
    assert call("auth rotate", member="ada", code=5)["reason_code"] == "folder_not_trusted"
    settings.write_text(trusting)
    assert call("auth rotate", member="ada", execute=False)["selected"] == "two"
    assert (stored("ada").launch, left("one")["chosen"]) == (1, True)

    rotated = call("auth rotate", member="ada")
    assert (rotated["schema"], rotated["reason_code"]) == ("rostra.auth-rotate.v1", "rotated_to_healthiest")
    assert (rotated["selected"], rotated["previous_backed_up"], rotated["context_preserved"]) == ("two", True, True)
    arrives(waiting["item_id"])
    assert history(lab, "fourth")[:2] == ["first", "second"]
    assert (request(lab, "fourth")["login"], row("ada")["account"]) == ("login-two", "two")
    until(lambda: left("two")["left_pct"] == 58, lambda: left("two"))
    assert (left("one")["capacity"], left("one")["limited_until"] > time.time()) == ("EMPTY", True)
    assert call("auth rotate")["reason_code"] == "already_selected"

    free("ada")
    back = call("auth use", previous=True, member="ada")
    assert (back["selected"], back["warnings"]) == ("one", ["account_empty"])
    assert "fourth" in say(lab, "ada", "fifth", "LAB:used=5")
    assert request(lab, "fifth")["login"] == "login-one"
    until(lambda: left("one")["capacity"] == "HIGH", lambda: left("one"))

    with Context() as ctx:
        kept = [[tuple(each) for each in ctx.store.rows(f"SELECT * FROM {name}")] for name in ("events", "receipts")]
    shown = json.dumps([kept, *(call(f"auth {verb}") for verb in ("list", "status", "usage", "burn")), call("active")])
    assert not any(word in shown for word in ("login-one", "login-two", "vault-"))
    for label in ("one", "two"):
        files = [
            path for folder in (lab.home, *lab.dir.glob("vault-*")) for path in folder.rglob("*") if path.is_file()
        ]
        holders = {
            path.relative_to(lab.dir).parts[0] for path in files if f"login-{label}".encode() in path.read_bytes()
        }
        assert holders == {f"vault-{label}"}


@pytest.mark.long
def test_a_move_survives_a_kill_at_each_step_and_a_home_that_fails(lab, monkeypatch):
    two_accounts(lab, monkeypatch, "claude")
    start("ada", "claude", account="two")
    say(lab, "ada", "0")
    steps = ["before lifecycle.stopping stop", "after lifecycle.stopping stop", "before lifecycle.resume resume"]
    steps += ["after lifecycle.launch _record_launch", "before lifecycle.account_move _finish"]
    for number, step in enumerate(steps, 1):
        was = row("ada")["account"]
        other = "one" if was == "two" else "two"
        killed(lab, step, "auth", "use", other, "--member", "ada", "-x")
        until(lambda: not moves(), step)
        assert free("ada")["account"] == (was if number == 1 else other), step
        assert not stored("ada").stopped
        assert say(lab, "ada", str(number)) == [str(each) for each in range(number)]
        assert request(lab, str(number))["login"] == f"login-{row('ada')['account']}"

    real = lab.run("sh", "-c", "command -v claude").stdout.strip()
    script = f'#!/bin/sh\ncase "$CLAUDE_CONFIG_DIR" in *one) exit 3;; esac\nexec {real} "$@"\n'
    lab.write(lab.dir / "bin/claude", script).chmod(0o700)
    monkeypatch.setenv("PATH", f"{lab.dir / 'bin'}:{lab.env['PATH']}")
    assert call("auth use", label="one", member="ada", code=7)["reason_code"] == "move_failed"
    assert (free("ada")["account"], left("two")["chosen"], moves()) == ("two", True, 0)
    assert say(lab, "ada", "last")[-1] == str(len(steps))


def test_only_a_probe_asks_the_vendor(lab):
    with ThreadingHTTPServer(("127.0.0.1", 0), Limits) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        home = make_home(lab, "paid", usage_url=f"http://127.0.0.1:{server.server_port}")
        call("auth save", label="paid", coding_agent="codex", home=str(home))
        assert call("auth usage")["limits"] == []
        probed = call("auth usage", probe=True)
        server.shutdown()
    assert [(each["label"], each["window"], each["used_pct"]) for each in probed["limits"]] == [("paid", "5h", 61)]
    assert (probed["warnings"], left("paid")["capacity"]) == (["codex_not_probed"], "MED")


def test_login_runs_the_vendors_own_in_a_new_private_home(lab):
    call("auth login", label="work", coding_agent="codex", execute=False)
    assert not list(lab.home.rglob("work"))
    receipt = call("auth login", label="work", coding_agent="codex")
    (home,) = lab.home.rglob("work")
    assert (home.stat().st_mode & 0o777, str(home) in json.dumps(receipt)) == (0o700, False)
    # The real login wants a browser and the vendor's servers.
    lab.write(lab.dir / "bin/codex", '#!/bin/sh\necho "$@" > "$CODEX_HOME/auth.json"\n').chmod(0o700)
    lab.run("rostra", "auth", "login", "work", "-x", env={"PATH": f"{lab.dir / 'bin'}:{lab.env['PATH']}"})
    assert (home / "auth.json").read_text() == "login\n"
    assert next(each for each in call("auth list")["accounts"] if each["label"] == "work")["logged_in"]
    for program, words in (("codex", ["login"]), ("claude", ["auth", "login"])):
        with Context() as ctx:
            assert ctx.backend(program).logins.login_argv == (program, *words)
        assert " ".join([program, *words]) in lab.run(program, *words, "--help").stdout
