from pathlib import Path

import pytest

from tests.conftest import each_agent
from tests.lab.fleet import call, free
from tests.loop.ideas import start, turn


@each_agent(long=["opencode", "codex"])
def test_a_fork_works_only_in_its_own_copy_of_the_files(lab, backend):
    folder = start("ada", backend, prompt="LAB:run=echo 1 > before")
    forked = call("fork", target="ada", name="bea", worktree=True, wait=120)
    copy = Path(forked["worktree"])
    assert forked["context_preserved"] and (copy / "before").read_text() == "1\n"
    free("bea")
    turn("bea", "touch after")
    assert [(each / "after").exists() for each in (copy, folder)] == [True, False], lab.screen(forked["pane_id"])
    assert lab.git("status", "--short", cwd=copy).split() == ["??", "after", "??", "before"]
    assert str(copy) in lab.model.prompts("You are now a fork")[0]
    assert "LAB:run=echo 1 > before" in str(lab.model.requests("prompt")[-1]["earlier"])


@pytest.mark.agents
@pytest.mark.long
def test_opencode_works_in_the_folder_that_the_receipt_names(lab):
    old, one, two = folders = [lab.repo / name for name in ("old", "one", "two")]
    for folder in folders:
        folder.mkdir()
    start("ada", "opencode", worktree=False, dir=str(old), prompt="Hello")
    call("member stop", target="ada", force=True)
    old.rmdir()
    for verb, folder in (("fork", one), ("resume", two)):
        receipt = call(verb, target="ada", dir=str(folder), wait=120)
        assert (receipt["cwd"], receipt["context_preserved"]) == (str(folder), True)
        free(receipt["target"])
        turn(receipt["target"], f"touch {verb}")
        assert list(lab.repo.glob(f"*/{verb}")) == [folder / verb]
        assert lab.model.requests("prompt")[-1]["earlier"] == ["Hello"]
        call("member stop", target=receipt["target"], force=True)
