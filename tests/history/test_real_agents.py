"""Search, resume and cost with the real agents, judged by what their model was sent and what it reported."""

import json
import shutil
import sqlite3
from contextlib import closing

from pytest import approx

from tests.accounts.test_rotation import two_accounts
from tests.backends.claude import driving as claude
from tests.backends.claude.conftest import any_tool  # noqa: F401
from tests.backends.codex.test_states import SPAWN, subagents  # noqa: F401
from tests.backends.opencode import driving as opencode
from tests.backends.opencode.conftest import own_tools  # noqa: F401
from tests.conftest import each_agent
from tests.conversations.talking import say, start, stored, without_tools
from tests.lab.fleet import call, free
from tests.lab.lab import until

HEADLESS = {"claude": ["claude", "-p"], "codex": ["codex", "exec"], "opencode": ["opencode", "run"]}
SUBAGENT = {
    "claude": ("any_tool", claude.subagent("errand")),
    "codex": ("subagents", SPAWN % "errand"),
    "opencode": ("own_tools", opencode.subagent("errand")),
}
CALL_TOKENS = 1230


@each_agent(long=["opencode"])
def test_a_conversation_from_before_rostra_is_found_and_goes_on(lab, backend, monkeypatch):
    without_tools(monkeypatch)
    folder = lab.repo / "old"
    folder.mkdir()
    lab.trust(lab.repo, folder)
    lab.run(*HEADLESS[backend], stdin="word-first: why is 四舍五入 off in C++?", cwd=folder, env={"PWD": str(folder)})
    assert not (lab.home / ".local/state/rostra").exists()

    (hit,) = call("search", words=["c++", "舍五"])["hits"]
    assert (hit["backend"], hit["project"], hit["cwd"]) == (backend, str(lab.repo), str(folder))
    prefix = hit["session_id"][:-6]
    assert "word-first" in call("logs", target=prefix)["text"]
    assert call("resume", target=prefix, execute=False)["member_id"] is None
    if backend == "claude":
        lab.tmux("-L", "unwatched", "new-session", "-d", "-c", str(folder), "claude", "--resume", hit["session_id"])
        until(lambda: call("resume", target=prefix, execute=False, code=None)["reason_code"] == "conversation_open")
        lab.tmux("-L", "unwatched", "kill-server")
        until(lambda: call("resume", target=prefix, execute=False, code=None)["reason_code"] == "dry_run")
    assert call("member list")["members"] == []
    copy = call("fork", target=prefix, name="copy", wait=120)
    free("copy")
    assert (copy["parent_session_id"], say(lab, "copy", "aside")) == (hit["session_id"], ["first"])
    call("member stop", target="copy", force=True)
    resumed = call("resume", target=prefix, wait=120)
    assert (resumed["context_preserved"], resumed["session_id"]) == (True, hit["session_id"])
    name = free(resumed["member_id"])["name"]
    assert say(lab, name, "second") == ["first"]
    assert call("resume", target=prefix, code=5)["reason_code"] == "member_running"
    until(lambda: [each["member"] for each in call("search", words=["word-second"])["hits"]] == [name])

    call("member stop", target=name, force=True)
    call("member delete", target=name)
    shutil.rmtree(folder)
    other = call("resume", target=prefix, code=None)["suggested_dir"]
    moved = call("resume", target=prefix, dir=other, wait=120)
    free(moved["member_id"])
    assert say(lab, moved["target"], "third", "\nLAB:run=pwd") == ["first", "second"]
    printed = lab.model.requests("tool_result")[-1]["results"][0]
    assert str(lab.repo) in printed and str(folder) not in printed
    assert stored(moved["member_id"]).cwd == str(lab.repo)


@each_agent(long=["opencode"])
def test_tokens_count_once_through_a_subagent_a_fork_a_resume_and_a_move(lab, backend, monkeypatch, request):
    fixture, errand = SUBAGENT[backend]
    request.getfixturevalue(fixture)
    has_accounts = backend != "opencode"
    two_accounts(lab, monkeypatch, backend) if has_accounts else without_tools(monkeypatch)

    def made():
        return sum(each["kind"] != "side" for each in lab.model.requests())

    def counted():
        report = call("cost", by="member")
        return {row["name"]: row["tokens"] / CALL_TOKENS for row in report["rows"]}, report["total"]

    start("ada", backend)
    say(lab, "ada", "first", "LAB:cached=300")
    say(lab, "ada", "second", f"\n{errand}")
    until(lambda: "errand" in lab.model.prompts(), lab.model.prompts)
    until(lambda: counted()[0] == {"ada": made()} and not counted()[1]["partial"], lambda: (counted(), made()))
    assert counted()[1]["cache_read_tokens"] == 300 and counted()[1]["usd"] > 0
    free("ada")

    call("fork", target="ada", name="bob", wait=120)
    free("bob")
    say(lab, "bob", "forked")
    call("member stop", target="bob", force=True)
    call("member delete", target="bob")
    call("member stop", target="ada", force=True)
    call("resume", target="ada", wait=120)
    free("ada")
    say(lab, "ada", "resumed")
    if has_accounts:
        call("auth use", label="two", coding_agent=backend, member="ada")
        free("ada")
        say(lab, "ada", "moved")
    ada = stored("ada")

    def read_claudes_figure():
        status = lab.home / f".local/state/rostra/store-files/members/{ada.id}/claude-status.json"
        return json.loads(status.read_text())["cost"]["total_cost_usd"]

    if backend == "claude":
        # Its status line follows a turn by a moment.
        until(lambda: read_claudes_figure() >= 0.99 * call("cost", member="ada")["total"]["usd"], read_claudes_figure)
    call("member stop", target="ada", force=True)

    calls, total = counted()
    # Claude Code's own total has its requests for titles and suggestions too. The others record none of theirs.
    reported = len(lab.model.requests()) if backend == "claude" else made()
    assert (set(calls), total["tokens"], total["partial"]) == ({"ada", "bob"}, reported * CALL_TOKENS, False)
    assert call("cost")["skipped_rows"] == 0
    ours = call("cost", member="ada")["total"]["usd"]
    if backend == "claude":
        assert ours == approx(read_claudes_figure(), rel=0.01)
    elif backend == "opencode":
        with closing(sqlite3.connect(f"{ada.home}/opencode.db")) as database:
            sql = "SELECT sum(cost) FROM session WHERE ? IN (id, parent_id)"
            assert ours == approx(database.execute(sql, [ada.session_id]).fetchone()[0], rel=0.01)
    assert len(call("search", words=["word-resumed"])["hits"]) == 1
