from pathlib import Path

from tests.lab.fleet import call, free
from tests.loop.ideas import start, turn


def test_a_fork_works_only_in_its_own_copy_of_the_files(lab, backend):
    folder = start("ada", backend, prompt="LAB:run=echo 1 > before")
    if backend == "opencode":
        assert call("fork", 5, target="ada", worktree=True)["reason_code"] == "fork_keeps_folder"
        assert [each["name"] for each in call("workspace list")["worktrees"]] == ["ada"]
        return
    forked = call("fork", target="ada", name="bea", worktree=True, wait=120)
    copy = Path(forked["worktree"])
    assert forked["context_preserved"] and (copy / "before").read_text() == "1\n"
    free("bea")
    turn("bea", "touch after")
    assert [(each / "after").exists() for each in (copy, folder)] == [True, False], lab.screen(forked["pane_id"])
    assert lab.git("status", "--short", cwd=copy).split() == ["??", "after", "??", "before"]
    assert str(copy) in lab.model.prompts("You are now a fork")[0]
