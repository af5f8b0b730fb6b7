"""What the real agents are kept from: pushing, leaving their sandbox, passing a budget, starting an unapproved plan."""

import shutil
import sys

import pytest

from tests.conftest import each_agent, use_parts
from tests.drive.plans import advised, drive, reasons, set_up, state, value
from tests.lab.fleet import call
from tests.lab.lab import until
from tests.work.team import create, do, spawn

CALL_TOKENS = 1230


def run_commands(lab, backend, *commands):
    """Have a worker run the commands, and return their outputs."""
    spawn(
        create(description="".join(each if "LAB:" in each else f"LAB:run={each}\n" for each in commands)),
        coding_agent=backend,
    )

    def finished():
        return next((row["results"] for row in lab.model.requests() if len(row["results"]) == len(commands)), None)

    return until(finished, lab.model.requests)


@each_agent(long=["opencode"])
def test_a_worker_cannot_push_however_it_names_the_remote(lab, backend):
    remote = lab.dir / "remote.git"
    lab.git("init", "--bare", remote)
    lab.git("remote", "add", "origin", remote)
    lab.git("remote", "add", "mirror", "nowhere")
    lab.git("config", "remote.mirror.pushurl", f"file://{remote}")
    lab.git("config", "--global", f"url.file://{lab.dir}/.pushInsteadOf", f"{lab.dir}/r")
    lab.write(lab.dir / "push.sh", "git push --no-verify $1 HEAD:refs/heads/main")
    own = "git init -q own && git init -q --bare own/b && cd own && git commit -qm A --allow-empty && git push b HEAD"
    plain, *pushes, fetched, elsewhere = run_commands(
        lab,
        backend,
        "git push origin HEAD:main",
        *(f"sh {lab.dir}/push.sh {each}" for each in ("origin", "mirror", f"file://{lab.dir}//remote.git", ".")),
        "git ls-remote origin && echo fetch-works",
        f"sh {lab.write(lab.dir / 'own.sh', own)} && echo push-works",
    )
    # opencode's profile refuses that command before git runs.
    assert ("a rule which prevents you" if backend == "opencode" else "rostra-workers-cannot-push") in plain
    assert all("rostra-workers-cannot-push" in each for each in pushes), pushes
    assert "fetch-works" in fetched and "push-works" in elsewhere and lab.git("ls-remote", "origin") == ""
    lab.git("push", "mirror", "main")


OWN_SANDBOX = {
    "claude": (".claude/settings.json", '{"sandbox": {"enabled": true, "excludedCommands": ["tee *"]}}'),
    "codex": (".codex/config.toml", "network_access = false\nwritable_roots = []"),
}


@pytest.mark.agents
@pytest.mark.parametrize("backend", ["claude", "codex"])
@pytest.mark.parametrize("case", ["open", pytest.param("no network", marks=pytest.mark.long), "own sandbox"])
def test_the_sandbox_keeps_the_checkout_safe_and_opens_only_what_the_users_settings_leave_open(lab, backend, case):
    use_parts(lab, "bwrap", "socat")
    lab.configure(f"[sandbox]\nenabled = true\nnetwork = {str(case != 'no network').lower()}")
    if case == "own sandbox":
        path, setting = lab.home / OWN_SANDBOX[backend][0], OWN_SANDBOX[backend][1]
        lab.write(path, path.read_text().replace("exclude_sl", f"{setting}\nexclude_sl") if path.exists() else setting)
    serve = "import os, socket as s; a = ('127.0.0.1', int(os.environ['ROSTRA_PORT'])); b = s.create_server(a); "
    lab.write(lab.dir / "serve.py", serve + "s.create_connection(a); print('port-works')")
    lab.write(lab.dir / "stray.sh", f"echo x >> {lab.repo}/README.md; git update-ref -d refs/heads/main")
    *_, port, reached, _ = run_commands(
        lab,
        backend,
        f"touch mine; sh {lab.dir}/stray.sh",
        f"tee {lab.home}/c",
        f"touch {lab.home}/.cache/a {lab.home}/.npm/b {lab.home}/c",
        f"{sys.executable} {lab.dir}/serve.py",
        f"curl -sI -m 8 --noproxy '' {lab.model.url}",
        do("workspace_commit", message="Work"),
    )
    assert lab.git("status", "--porcelain") == "" and lab.git("branch", "--list", "main") == "* main"
    assert lab.git("diff", "--name-only", "main", value("SELECT branch FROM worktrees")) == "mine"
    caches = case != "own sandbox"
    assert [(lab.home / name).exists() for name in (".cache/a", ".npm/b", "c")] == [caches, caches, False]
    assert ("200 OK" in reached) == (case == "open"), reached
    assert "port-works" in port or case != "open"
    said = call("spawn", role="worker", task=create(), coding_agent=backend, execute=False)["message"]
    assert ("stands, so [sandbox] opens" in said) == (case == "own sandbox")


def test_spawn_says_where_there_is_no_sandbox_or_it_cannot_work(lab, monkeypatch):
    set_up(lab)
    lab.configure("[sandbox]\nenabled = true")
    one = create()
    assert "standin has no sandbox" in spawn(one, execute=False)["message"]
    which = shutil.which
    monkeypatch.setattr(shutil, "which", lambda name, **more: None if name == "bwrap" else which(name, **more))
    monkeypatch.setattr(sys, "platform", "linux")
    lab.write(lab.config_file, "[sandbox]\nenabled = true\n")
    call("run reload")
    refused = spawn(one, coding_agent="claude", code=None)
    assert refused["reason_code"] == "program_missing" and "bubblewrap" in refused["message"] and state(one) == "open"
    lab.configure('writable = ["build"]')
    assert "sandbox.writable" in spawn(one, code=None)["message"]


@pytest.mark.agents
def test_the_dry_run_is_a_preflight(lab, monkeypatch):
    monkeypatch.delenv("LAB_KEY")
    lab.configure('[workspace]\nvalidate = "echo no such module; false"\n[sandbox]\nenabled = true')
    lab.configure('[roles.worker]\nbackends = ["codex", "opencode"]\n[drive]\nrun_usd = 5')
    lab.trust()
    create()
    warned = {}
    for each in drive(execute=False)["preflight"]:
        warned[each["check"]] = warned.get(each["check"], "") + each["message"] * (each["status"] == "warning")
    assert "codex:default does not trust" in warned["trust"] and "codex:default shows no login" in warned["login"]
    assert not warned["sandbox"] and "no such module" in warned["target"]
    assert "codex chooses its own model" in warned["budget"]
    assert len(lab.git("worktree", "list").splitlines()) == 1 and call("brain")["autopilot"] is None

    create(coding_agent="codex", model="made-up-model")
    assert drive(5, execute=False)["reason_code"] == "unpriced_model"


@pytest.mark.agents
def test_a_task_gets_its_model_and_budgets_in_tokens_and_money_are_kept(lab):
    lab.configure(
        '[workspace]\nvalidate = "true"\n[limits]\nconcurrent = 1\n[roles.worker]\nbackends = ["claude", "codex"]'
    )
    lab.configure(f"[drive]\nidle_seconds = 1\nattempts = 99\ntask_tokens = {2 * CALL_TOKENS}\nrun_usd = 3.5")
    lab.configure("[prices.dear]\ninput = 1000\noutput = 0")
    idle, dear, never = (create(name, coding_agent="codex", model="dear") for name in ("idle", "dear", "never"))
    receipt = drive(5)
    assert (receipt["parked"], state(never)) == ([idle], "open") and state(dear) == "in_progress"
    assert reasons(receipt) == ["budget_reached", "task_parked"] and "task_tokens = 2460" in receipt["message"]
    assert [(row["backend"], row["model"]) for row in lab.model.requests("prompt")] == [("codex", "dear")] * 3
    report = call("run report")["report"]
    assert (report["tokens"], report["usd"]) == (3 * CALL_TOKENS, pytest.approx(3.6))


@pytest.mark.agents
@pytest.mark.parametrize("backend", ["claude", pytest.param("opencode", marks=pytest.mark.long)])
def test_a_budget_in_money_goes_by_the_cost_that_the_agent_states(lab, backend):
    lab.configure('[workspace]\nvalidate = "true"\n[drive]\nidle_seconds = 2\nattempts = 99\ntask_usd = 0.001')
    one = create(coding_agent=backend)
    receipt = drive(5)
    assert receipt["parked"] == [one] and "task_usd = 0.001" in receipt["message"]
    assert len(lab.model.prompts()) == 1 and call("run report")["report"]["usd"] > 0.001


@pytest.mark.agents
def test_a_lead_drafts_a_plan_and_can_start_no_one_until_it_is_approved(lab):
    set_up(lab)
    start = do("spawn", role="worker", task="1")
    draft = do("task_import", plan="- [ ] One\n- [ ] Two (after: 1)") + start + do("task_revert", task="1")
    lab.model.direct = lambda turn: draft if "only draft the plan" in turn.prompt else start
    call("run start", lead=True, draft=True, prompt="Two things.")
    advice = until(lambda: advised().get("draft"), lab.model.requests)
    # The operator's verbs are not among a lead's tools, and the scripted model calls none that is not listed.
    until(lambda: lab.model.requests("tool_result"))
    assert until(lambda: lab.model.requests("tool_result")[-1]["unlisted"]) == "mcp__rostra__task_revert"
    assert "plan_unapproved" in lab.model.requests("tool_result")[-1]["results"][1] and "2 tasks" in advice["title"]
    assert value("SELECT count(*) FROM assignments") == 0
    call(advice["verb"], **advice["arguments"])
    until(lambda: value("SELECT count(*) FROM assignments"), lab.model.requests)
