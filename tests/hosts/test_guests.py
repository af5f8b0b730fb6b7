"""Members that run on a host with `--on`. A cluster runs the same code, and `tests/cluster` has what differs."""

import json
import re
import shutil
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from rostra.engine import backends
from tests.drive.plans import (
    FINISH,
    SUBMIT,
    attempts,
    closes,
    drive,
    is_review,
    obstacle,
    set_up,
    stands,
    task,
    title_of,
    value,
)
from tests.hosts.plan import Plan
from tests.lab import machine
from tests.lab.fleet import call, free, hand, item, reach
from tests.lab.images import write_png
from tests.lab.lab import until
from tests.lab.standin import received, use_standin
from tests.tui.terminal import Terminal

pytestmark = pytest.mark.slow


def cut_off(box):
    (box.dir / "down").touch()
    for each in box.processes():
        with suppress(psutil.Error):
            "relay" in each.cmdline() and each.kill()


@pytest.mark.agents
@pytest.mark.parametrize("count", [2, pytest.param(12, marks=pytest.mark.long)])
def test_a_plan_lands_over_two_ssh_hosts(lab, open_machine, count):
    hosts = {name: open_machine(ssh=name) for name in ("one", "two")}
    for name in hosts:
        call("host add", name=name, ssh_target=name)
    Plan(lab, count, [each.model for each in hosts.values()], validate="test -e $LAB_DIR/ssh").finish(*hosts)
    assert lab.model.prompts() == [] and all(each.model.prompts("Task ") for each in hosts.values())
    until(lambda: value("SELECT count(*) FROM leases") == 0)
    for each in hosts.values():
        assert each.rostra("member", "list")["members"] == []


def test_conflicts_failed_checks_questions_and_hooks_go_as_they_do_here(lab, box):
    set_up(lab, validate="! grep -qx bad *", workspace="setup = 'echo $LAB_DIR > where'")
    lab.write(".gitignore", "where\n"), lab.run("sh", "-c", "git add . && git commit -qm Ignore")
    lab.write(".git/hooks/commit-msg", '#!/bin/sh\ntest -e where && echo Hooked >> "$1"\n').chmod(0o755)
    both = "touch $TMPDIR/$ROSTRA_MEMBER; until test -e $TMPDIR/worker-1 -a -e $TMPDIR/worker-2; do sleep 0.2; done"
    resolve = "rostra workspace sync -x; rostra workspace commit --message No -x || sed -i /^[\\<=\\>]/d same"
    for name in "ab":
        task(name, f"if test -e same; then {resolve}; else echo {name} > same; {both}; fi; {SUBMIT}")
    task("c", f"if test -e c; then echo good > c; else echo bad > c; fi; {SUBMIT}")
    asks = task("d", "rostra task ask --question Which? -x")
    call("run drive", on=["box"])
    assert obstacle("worker_asking")["message"].endswith("Which?")
    call("task answer", task=asks, answer=f"LAB:run=git status -sb > d; {SUBMIT}")
    drive(on=["box"])
    assert sorted((lab.repo / "same").read_text().split()) == ["a", "b"] and (lab.repo / "c").read_text() == "good\n"
    assert (lab.repo / "d").read_text().startswith("## rostra/worker-4") and attempts() == ["validate_failed"]
    assert "Hooked" in lab.git("log", "-1", "--no-merges", "--format=%B", "--", "d")
    assert received(lab) == [] and str(lab.home) not in received(box, "worker-1")[0]


def test_a_worker_finishes_while_its_home_sleeps(lab, box):
    set_up(lab)
    wait = "touch $TMPDIR/began; until test -e $TMPDIR/go; do sleep 0.2; done"
    one = task("one", f"{wait}; touch one; ({SUBMIT}; rostra prime) > $TMPDIR/said 2>&1; touch $TMPDIR/ended")
    call("run drive", on=["box"])
    until((box.tmp / "began").exists, stands), reach("worker-1", state="busy")
    with machine.asleep(lab):
        (box.tmp / "go").touch()
        until((box.tmp / "ended").exists)
    said = (box.tmp / "said").read_text()
    assert said.count("This call is stored") == 2 and "Go on without this" in said
    closes(one)
    assert (lab.repo / "one").exists() and attempts() == [] and len(received(box)) == 1


def test_prompts_dialogs_and_edits_survive_a_lost_connection(lab, box):
    use_standin(lab)
    here = Path(call("member create", name="far", coding_agent="standin", on="box")["worktree"])
    hand("far", "LAB:ask=echo theirs > theirs"), reach("far", state="waiting")
    assert "allow echo theirs" in call("member capture", target="far")["text"]
    assert [each["name"] for each in call("active", all_hosts=True, probe=True)["members"]] == ["far"]
    desk = Terminal(lab, "rostra")
    desk.see("@ box"), desk.see("allow echo theirs"), desk.tmux("kill-server")

    cut_off(box)
    assert "no route" in until(lambda: "no route" in (why := reach("far", state="unknown")["reason"]) and why)
    queued = hand("far", "LAB:run=cat ours theirs > both")
    assert queued["route"] == "inbox_queue" and call("host remove", 5, name="box")["reason_code"] == "member_running"
    lab.write(here / "ours", "ours\n")
    (pane,) = box.tmux("list-panes", "-aF", "#{pane_id}").split()
    box.keys(pane, "1"), (box.dir / "down").unlink()
    until(lambda: (here / "both").exists(), lambda: item(queued["item_id"]))
    assert (here / "both").read_text() == "ours\ntheirs\n" and len(received(box)) == 2

    free("far"), cut_off(box)
    call("member stop", target="far", force=True, timeout=1)
    assert any("may still run there" in each["message"] for each in call("doctor")["checks"])
    (box.dir / "down").unlink()
    until(lambda: call("inbox deliver") and value("SELECT count(*) FROM leases") == 0, pause=2)
    assert box.rostra("member", "list")["members"] == []


def test_a_prompt_whose_answer_is_lost_is_typed_once(lab, box):
    use_standin(lab)
    call("member create", name="far", coding_agent="standin", on="box"), free("far")
    # Only the greeting comes back from the next call.
    reach_it = lab.write(lab.dir / "whole", (lab.dir / "reach").read_text())
    lab.write(
        lab.dir / "reach",
        f'#!/bin/sh\nmkdir {lab.dir}/once || exec sh {reach_it} "$@"\nsh {reach_it} "$@" | (head -1; cat >&2)\n',
    )
    lost = hand("far", "Once", code=None)
    assert lost["delivery_state"] == "delivery_unknown"
    until(lambda: item(lost["item_id"])["delivery_state"] == "submitted_exact_tab")
    hand("far", "Twice"), free("far")
    assert received(box) == ["Once", "Twice"]


@pytest.mark.agents
@pytest.mark.parametrize("agent", ["claude", "codex"])
def test_the_users_denials_hold_there_and_no_login_goes(lab, box, agent):
    hook = {"hooks": [{"type": "command", "command": f"{lab.dir}/only-here.sh"}], "matcher": "Read"}
    rules = {
        "permissions": {"deny": ["Bash(touch:*)"]},
        "env": {"MINE": "private-value"},
        "hooks": {"PreToolUse": [hook]},
    }
    lab.write(lab.home / ".claude/settings.json", json.dumps(rules))
    lab.write(lab.home / ".codex/rules/own.rules", 'prefix_rule(pattern=["touch"], decision="forbidden")\n')
    lab.write(lab.home / ".codex/auth.json", '{"OPENAI_API_KEY": "private-value"}')
    prompt = "LAB:run=touch denied\nLAB:run=echo yes > allowed\n" + 'LAB:own=Read {"file_path": "README.md"}' * (
        agent == "claude"
    )
    here = Path(call("member create", name="far", coding_agent=agent, on="box", prompt=prompt)["worktree"])
    until((here / "allowed").exists, lambda: box.model.requests()), free("far")
    assert not (here / "denied").exists()
    assert agent == "codex" or "only-here.sh" in box.model.requests("tool_result")[-1]["results"][-1]
    assert box.run("grep", "-rl", "private-value", box.home, check=False).stdout == ""


def test_what_cannot_run_elsewhere_is_refused(lab, box):
    def refused(**more):
        return call("member create", None, **{"coding_agent": "claude", "on": "box"} | more)["reason_code"]

    assert refused(coding_agent="opencode") == "remote_unsupported" and refused(account="work") == "invalid_arguments"
    lab.write(lab.home / ".codex/hooks.json", '{"hooks": {"PreToolUse": []}}')
    assert refused(coding_agent="codex") == "remote_unsupported" and refused() == "program_missing"
    lab.write("art/.gitattributes", "*.psd filter=lfs\n"), lab.run("sh", "-c", "git add . && git commit -qm Filter")
    assert refused() == "remote_unsupported" and call("workspace list")["worktrees"] == []
    for via in ("docker exec -it box", "'open", " "):
        assert call("host add", 2, name="other", via=via)["reason_code"] == "invalid_arguments"
    assert call("host add", name="other", via="no-such-program")["reachable"] is False


def test_a_link_goes_on_after_git_has_pruned_what_it_knew(lab, box):
    use_standin(lab)
    made = call("member create", name="far", coding_agent="standin", on="box", prompt="LAB:run=echo 1 > one")
    until((Path(made["worktree"]) / "one").exists), free("far")
    lab.git("gc", "-q", "--prune=now")
    hand("far", "LAB:run=echo 2 > two")
    until((Path(made["worktree"]) / "two").exists, lambda: reach("far"))


@pytest.mark.agents
def test_a_real_agent_there_is_reviewed_answered_interrupted_and_given_an_image(lab, box):
    call("member create", name="far", on="box", permissions="own", prompt="LAB:run=touch one")
    reach("far", state="waiting")
    shown = until(lambda: (found := call("member answer", None, execute=False, target="far")).get("options") and found)
    assert "touch one" in shown["question"] and reach("far")["id"] in shown["member_id"]
    call("member answer", target="far", number=1, dialog=shown["dialog_id"]), free("far")
    write_png(image := lab.tmp / "shot.png", 200)
    assert hand("far", "LAB:slow=60", attach=[str(image)], wait=0)["session_mutated"]
    until(lambda: box.model.prompts("LAB:slow")), reach("far", state="busy")
    assert box.model.requests("prompt")[-1]["images"]
    assert call("member interrupt", target="far")["reason_code"] == "turn_interrupted"
    assert call("fork", 5, target="far")["reason_code"] == "remote_unsupported"
    assert not [each for each in call("doctor")["checks"] if each["status"] == "error" and "far" in each["message"]]

    lab.configure("[drive]\nreview = true\ntask_tokens = 20000\n[workspace]\nvalidate = 'true'")
    approve = 'LAB:tool=rostra.finish {"status": "completed", "summary": "Good", "execute": true}'
    scripts = {"small": f"LAB:run=touch two\n{FINISH}", "large": "LAB:run=sleep 0.2\n" * 200}
    box.model.direct = lambda turn: approve if is_review(turn) else scripts[title_of(turn)]
    for name in scripts:
        call("task create", title=name)
    drive(5, on=["box"])
    small, large = sorted(call("run report")["report"]["tasks"], key=lambda each: each["number"])
    assert (small["outcome"], large["outcome"]) == ("landed", "parked") and "Good" in call("run report")["text"]


@pytest.mark.agents
def test_a_new_home_gets_a_login_from_its_key_and_trusts_the_project(lab):
    shutil.rmtree(lab.home / ".codex")
    codex = backends.load("codex", {})
    codex.prepare_home(lab.env | {"OPENAI_API_KEY": "made-up"}, str(lab.repo), is_new=True)
    lab.see(lab.pane("codex"), "? for shortcuts")


def test_what_cannot_come_home_is_never_left_out_in_silence(lab, box):
    set_up(lab, workspace='copy = [".env"]'), lab.write(".env", "KEY=private-value\n")
    lab.write(lab.home / ".config/git/ignore", ".env\n*.log\n")
    call("host remove", name="box"), call("host add", name="box", via=str(lab.dir / "reach"), copy=True)
    make = "truncate -s 22000000 big; git init -q sub; cp .env other.log; echo a > kept.log; git add -f kept.log"
    one = task("one", f"{make}; ({SUBMIT}) > $TMPDIR/said 2>&1; touch $TMPDIR/ended")
    call("spawn", role="worker", task=one, on="box")
    until((box.tmp / "ended").exists), free("worker-1")
    assert (box.tmp / "said").read_text().count("only on box: big, sub/.") == 2
    assert call("workspace commit", 5, target="worker-1", message="Work")["reason_code"] == "files_not_home"
    assert "only on box: big, sub/." in call("member stop", execute=False, target="worker-1")["message"]
    here = Path(reach("worker-1", branch="rostra/worker-1")["cwd"])
    assert not (here / "other.log").exists()

    hand("worker-1", f"LAB:run=rm -r big sub other.log; {SUBMIT}")
    drive(on=["box"])
    assert lab.git("ls-files").split() == ["README.md", "kept.log"]
    until(lambda: value("SELECT count(*) FROM leases") == 0)
    assert len(box.run("grep", "-rl", "private-value", box.home).stdout.split()) == 1


def test_you_are_told_when_its_lines_take_the_place_of_yours(lab, box):
    use_standin(lab)
    prompt = "LAB:run=until test -e $TMPDIR/go; do sleep 0.2; done; echo theirs > README.md"
    here = Path(call("member create", name="far", coding_agent="standin", on="box", prompt=prompt)["worktree"])
    reach("far", state="busy"), lab.write(here / "README.md", "ours\n"), (box.tmp / "go").touch()
    assert "same lines as you in README.md" in until(lambda: call("inbox")["messages"])[0]["body"]
    assert (here / "README.md").read_text() == "theirs\n"
    kept = call("workspace history", target="far")["checkpoints"]
    assert any(
        "+ours" in call("workspace diff", target="far", checkpoint=each["number"])["text"]
        for each in kept
        if each["kind"] == "edits"
    )


def test_a_guest_that_leaves_its_branch_loses_no_commit_and_cannot_submit_half(lab, box):
    use_standin(lab)
    work = "echo theirs > README.md; git commit -qam First; touch feature; git add .; git commit -qm Second"
    here = Path(
        call("member create", name="far", coding_agent="standin", on="box", prompt=f"LAB:run={work}")["worktree"]
    )
    until((here / "feature").exists), free("far")
    tip = lab.git("rev-parse", "HEAD", cwd=here)
    lab.write("README.md", "ours\n"), lab.git("commit", "-qam", "Ours")
    half = "git rebase main; echo both > README.md; git add .; rostra workspace commit --message Half -x"
    hand("far", f"LAB:run=({half}) > $TMPDIR/said 2>&1"), free("far")
    assert "On box, `git rebase` is not finished." in (box.tmp / "said").read_text()
    assert lab.git("rev-parse", "HEAD", cwd=here) == tip and lab.git("show", "rostra/far+away:README.md") == "both"

    hand("far", "LAB:run=GIT_EDITOR=true git rebase --continue"), free("far")
    assert lab.git("log", "--format=%s", cwd=here).split() == ["Second", "First", "Ours", "Start"]
    assert "+away" not in lab.git("branch")
    hand("far", "LAB:run=git commit -qm Third --allow-empty; git checkout --detach main; echo a > stray"), free("far")
    assert "HEAD has left the branch" in call("member stop", target="far")["message"]
    call("resume", target="far", blank=True), free("far"), hand("far", "LAB:run=touch later")
    until((here / "later").exists)
    assert lab.git("log", "-1", "--format=%s", cwd=here) == "Third" and lab.git("show", "rostra/far+away:stray") == "a"


def test_an_ignored_file_here_is_kept_when_it_adds_one_of_that_name(lab, box):
    use_standin(lab), lab.git("add", lab.write(".gitignore", "*.db\ndata\n")), lab.git("commit", "-qm", "Ignore")
    add = "mkdir data; echo theirs | tee dev.db data/seed; git add -f dev.db data/seed"
    prompt = f"LAB:run=until test -e $TMPDIR/go; do sleep 0.2; done; {add}"
    here = Path(call("member create", name="far", coding_agent="standin", on="box", prompt=prompt)["worktree"])
    reach("far", state="busy"), lab.write(here / "dev.db", "ours\n"), lab.write(here / "data", "ours too\n")
    (box.tmp / "go").touch()
    mail = until(lambda: call("inbox")["messages"])[0]["body"]
    assert "git ignores here: data, dev.db." in mail and (here / "data/seed").read_text() == "theirs\n"
    kept = Path(re.search(r"moved to (\S+),", mail)[1])
    assert {each.name: each.read_text() for each in kept.iterdir()} == {"dev.db": "ours\n", "data": "ours too\n"}


def test_a_change_of_the_ignore_rules_neither_sends_nor_deletes_files_here(lab, box):
    use_standin(lab), lab.git("add", lab.write(".gitignore", "*.cfg\n")), lab.git("commit", "-qm", "Ignore")
    here = Path(call("member create", name="far", coding_agent="standin", on="box")["worktree"])
    lab.write(here / "local.cfg", "private-value\n"), lab.write(here / "notes.txt", "mine\n")
    free("far"), hand("far", "LAB:run=echo '*.txt' > .gitignore")
    assert "out of its change: local.cfg." in until(lambda: call("inbox")["messages"])[0]["body"]
    free("far"), hand("far", "LAB:run=ls > listed; git checkout .gitignore")
    until(lambda: (here / ".gitignore").read_text() == "*.cfg\n"), free("far")
    assert (here / "listed").read_text().split() == ["README.md", "listed", "notes.txt"]
    assert (here / "local.cfg").exists() and (here / "notes.txt").exists()
    assert not box.run("sh", "-c", f"grep -rl private-value {box.home}; true").stdout


def test_an_edit_here_does_not_split_its_turn(lab, box):
    use_standin(lab)
    here = Path(call("member create", name="far", coding_agent="standin", on="box")["worktree"])
    first = "touch early; git add early; git commit -qm Early"
    free("far"), hand("far", f"LAB:run={first}; until test -e $TMPDIR/go; do sleep 0.2; done; touch late")
    until((here / "early").exists), lab.write(here / "README.md", "ours\n"), (box.tmp / "go").touch()
    until((here / "late").exists), free("far")
    undone = call("workspace undo", target="far")
    assert (undone["files"], undone["commits"], (here / "README.md").read_text()) == (["early", "late"], 1, "ours\n")


def test_its_ignored_files_are_named_in_the_review_and_come_back_with_a_resume(lab, box):
    use_standin(lab), lab.git("add", lab.write(".gitignore", "*.db\nlib/\n")), lab.git("commit", "-qm", "Ignore")
    prompt = "LAB:run=mkdir lib; echo kept | tee dev.db lib/tax.js"
    here = Path(call("member create", name="far", coding_agent="standin", on="box", prompt=prompt)["worktree"])
    until(lambda: "left out: lib/tax.js." in call("workspace diff", target="far")["message"])
    free("far"), call("member stop", target="far")
    assert "on box" in call("resume", target="far", blank=True, execute=False)["message"]
    call("resume", target="far", blank=True), free("far"), hand("far", "LAB:run=cat dev.db lib/tax.js > seen")
    until(lambda: (here / "seen").exists() and (here / "seen").read_text() == "kept\nkept\n")
