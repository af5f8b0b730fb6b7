"""A member in a pod, started by hand."""

import json
from pathlib import Path

import pytest

from tests.lab.fleet import call, free, hand, reach
from tests.lab.lab import until
from tests.tui.terminal import Terminal

pytestmark = pytest.mark.agents


@pytest.mark.parametrize("agent", ["claude", pytest.param("codex", marks=pytest.mark.long)])
def test_it_is_a_member_like_any_other_and_outlives_its_pod(lab, night, agent):
    night.configure()
    lab.write(".env", "SECRET=1\n"), lab.configure('[workspace]\ncopy = [".env"]\nsetup = "hostname > $LAB_DIR/setup"')
    lab.configure('teardown = "touch $LAB_DIR/teardown"')
    lab.write(".gitignore", ".env\n*.db\n"), lab.run("sh", "-c", "git add . && git commit -qm Ignore")
    made = call(
        "member create", name="far", coding_agent=agent, on="night", prompt="LAB:run=echo one > one; env; ls -A"
    )
    assert made["state"] in ("idle", "busy"), call("member capture", target="far")["text"]
    (pod,), here = night.pods(), Path(made["worktree"])
    until(lambda: (here / "one").exists(), lambda: call("member capture", target="far")["text"])
    assert free("far")["place"] == "night" and (night.shared / "setup").read_text() == f"{pod}\n"
    shown = lab.model.requests("tool_result")[-1]["results"][0]
    assert "README.md" in shown and ".env" not in shown.split() and str(lab.home) not in shown
    assert not (here / ".env").exists() and not (lab.dir / "setup").exists()

    call("workspace drop", target="far", path="one")
    commit = 'LAB:run=echo two > two; ls\nLAB:tool=rostra.workspace_commit {"message": "Two", "execute": true}'
    assert hand("far", commit)["delivery_state"] == "accepted_exact_turn"
    free("far")
    assert lab.git("show", "--name-only", "--format=%s", cwd=here).split() == ["Two", "two"]
    assert "LAB:run=echo two" in call("member capture", target="far")["text"]
    assert "echo two" in call("logs", target="far")["text"]
    until(lambda: reach("far")["tokens"])
    desk = Terminal(lab, "rostra attach far")
    desk.see("echo two"), desk.tmux("kill-server")

    hand("far", "LAB:run=echo four > four; git stash -u; git branch idea; echo three > three"), free("far")
    stash = lab.git("for-each-ref", "--format=%(refname:short)", "refs/heads/rostra/far+stash-*")
    assert lab.git("show", f"{stash}^3:four") == "four"
    lab.git("branch", "-f", "rostra/far+idea", "main"), lab.git("branch", "rostra/far+mine")
    hand("far", "LAB:run=git branch -f idea $(git commit-tree -p HEAD -m Two HEAD^{tree})"), free("far")
    assert len({lab.git("rev-parse", each) for each in ("main", "rostra/far+idea", "rostra/far+mine")}) == 1
    assert lab.git("log", "-2", "--format=%s", "rostra/far+idea-2").split() == ["Two", "Two"]
    night.admin("delete", "pod", pod, "--force", "--grace-period=0")
    assert "its pod ended" in reach("far", state="lost")["reason"]
    call("resume", target="far")
    free("far"), hand("far", "LAB:run=touch dev.db; git log -1 idea --format=%s; git status --short"), free("far")
    last = lab.model.requests("tool_result")[-1]
    assert last["results"][-1].split()[-3:] == ["Two", "??", "three"] and "echo three" in json.dumps(last["earlier"])
    assert call("cost", by="member")["total"]["tokens"]

    assert "only in its pod: dev.db." in call("stop", execute=False)["message"]
    call("stop")
    assert (night.shared / "teardown").exists() and not (lab.dir / "teardown").exists()
    assert night.pods() == {} and reach("far")["state"] == "exited"
    call("workspace integrate", target="far", commit=True, message="Three", no_validate=True)
    assert sorted(lab.git("ls-files").split()) == [".gitignore", "README.md", "three", "two"]
