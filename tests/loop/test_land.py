import os
import socket

import psutil
import pytest

from tests.lab.fleet import call, free, hand, item, reach, row
from tests.lab.lab import until
from tests.lab.standin import received, use_standin
from tests.loop.ideas import listed, start

NO_BUG = '[workspace]\nvalidate = "! grep -r bug --include=*.txt ."'


def land(code=0, **options):
    return call("workspace integrate", code, **{"target": "fix-it", "commit": True, "clean": True} | options)


@pytest.mark.slow
def test_one_command_commits_checks_lands_and_cleans_up(lab):
    use_standin(lab)
    lab.configure(NO_BUG)
    folder = start("fix-it")
    assert land(5)["reason_code"] == "nothing_to_integrate"
    lab.write(folder / "a.txt", "a bug\n")
    assert land(5, commit=False)["reason_code"] == "dirty_worktree"
    assert land(execute=False)["message"] == (
        'Nothing was done. This would commit 1 file as "Fix it", run `validate` on the combined result, '
        "land 1 file on main, stop fix-it, then remove the worktree."
    )
    assert call("workspace return", 5, target="fix-it")["reason_code"] == "nothing_to_return"

    hand("fix-it", "LAB:ask=true")
    reach("fix-it", state="waiting")
    assert land(5)["reason_code"] == "member_busy"
    lab.keys(row("fix-it")["pane_id"], "1")
    free("fix-it")

    failed = land(5)
    assert (failed["reason_code"], row("fix-it")["state"]) == ("validate_failed", "idle")
    assert failed["message"].startswith("Committed 1 file") and "Nothing was changed" not in failed["message"]
    assert call("workspace return", target="fix-it")["cause"] == "check"
    until(lambda: "a.txt:a bug" in received(lab)[-1])
    free("fix-it")

    lab.write(folder / "a.txt", "mended\n")
    lab.write("a.txt", "theirs\n")
    lab.run("sh", "-c", "git add a.txt && git commit -qm Theirs")
    conflict = call("workspace return", target="fix-it", execute=False)
    assert conflict["cause"] == "conflict" and "with main in a.txt" in conflict["text"]
    lab.git("reset", "-q", "--hard", "HEAD~")

    done = land(message="Mend it")
    assert (done["committed"], done["stopped"], done["removed"], done["status"]) == (["a.txt"], ["fix-it"], True, "ok")
    assert lab.git("log", "--format=%s").splitlines() == ["Mend it", "Fix it", "Start"]
    assert not folder.exists() and lab.git("branch", "--format=%(refname:short)") == "main"
    assert [each["name"] for each in call("workspace list", removed=True)["removed"]] == ["fix-it"]


def test_work_that_appears_during_the_check_keeps_the_worktree(lab):
    use_standin(lab)
    folder = start("fix-it")
    lab.configure(f'[workspace]\nvalidate = "touch {folder}/late"')
    lab.write(folder / "a.txt", "a\n")
    done = land()
    assert (done["target_mutated"], done["removed"], done["warnings"]) == (True, False, ["worktree_kept"])
    assert (folder / "late").exists() and row("fix-it")["state"] == "idle"


def answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.mark.slow
def test_the_dev_server_runs_on_the_port_and_ends_with_the_worktree(lab):
    use_standin(lab)
    folder = start()
    assert call("workspace run", 5, target="idea")["reason_code"] == "no_run_command"
    lab.write("rostra.toml", '[workspace]\nrun = "sh serve.sh"')
    assert call("workspace run", 5, target="idea")["reason_code"] == "run_untrusted"
    call("config trust")
    lab.write(folder / "serve.sh", "echo no luck; exit 3")
    failed = call("workspace run", 5, target="idea")
    assert failed["reason_code"] == "run_failed" and "no luck" in failed["output"]

    lab.write(folder / "serve.sh", 'echo $$ > pid; python -m http.server -b 127.0.0.1 "$PORT" & wait')
    for end, options in (("workspace run", {"stop": True}), ("workspace discard", {})):
        port = call("workspace run", target="idea")["port"]
        until(lambda port=port: answers(port))
        shell = psutil.Process(int((folder / "pid").read_text()))
        assert shell.cwd() == os.fspath(folder) and listed("idea")["running"]
        assert call("workspace run", target="idea")["reason_code"] == "already_running"
        call(end, target="idea", **options)
        assert not answers(port)


@pytest.mark.slow
def test_a_draft_and_waiting_prompts_keep_their_agent(lab):
    use_standin(lab)
    lab.write(start("fix-it") / "a.txt", "a\n")
    lab.type(row("fix-it")["pane_id"], "half a thought")
    reach("fix-it", held_because="draft_in_editor")
    waiting = hand("fix-it", "Then this.", wait=0)["item_id"]
    plan = land(execute=False)["message"]
    assert "fix-it has a draft in its editor and 1 prompt waiting" in plan and "stop" not in plan
    done = land()
    assert (done["target_mutated"], done["stopped"], done["removed"]) == (True, [], False)
    assert "half a thought" in lab.screen(row("fix-it")["pane_id"]) and item(waiting)["stage"] == "waiting"
    assert "that text is kept" in call("workspace discard", target="fix-it", execute=False)["message"]
    assert "draft_kept" in call("workspace discard", target="fix-it")["warnings"]
    assert any("half a thought" in path.read_text() for path in lab.home.glob(".local/state/rostra/**/unsent/*"))
