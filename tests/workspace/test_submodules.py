"""Submodules are filled in, and what exists only in one is kept."""

import shutil

import pytest

from rostra.engine.supervisor.duties.worktrees import Duty
from rostra.engine.workspace.checkpoint import checkpoints
from tests.tui.harness import Fixed, drive, play, screen_text, see, shell
from tests.workspace.team import call


@pytest.fixture
def vendor(team, lab):
    """The main checkout's submodule. Its remote is gone, as it is offline."""
    upstream, inner = lab.make_repo(lab.dir / "upstream"), lab.make_repo(lab.dir / "inner")
    local = ("-c", "protocol.file.allow=always", "submodule")
    lab.git(*local, "add", inner, "inner", cwd=upstream)
    lab.git("commit", "-m", "Add inner", cwd=upstream)
    lab.git(*local, "add", upstream, "vendor")
    lab.git(*local, "update", "--init", "--recursive")
    lab.git("commit", "-m", "Add vendor")
    upstream.rename(lab.dir / "offline")
    return lab.repo / "vendor"


def commit_in(lab, folder, text):
    lab.write(folder / "README.md", text)
    lab.git("commit", "-am", text, cwd=folder)
    return lab.git("rev-parse", "HEAD", cwd=folder)


def test_a_worktree_and_its_check_have_the_submodules_of_your_checkout(team, lab, vendor):
    lab.configure("[workspace]\nvalidate = 'test -e vendor/inner/README.md'")
    worker = team.submitted("one", {"a": ""})
    assert (worker.path / "vendor/inner/README.md").exists() and worker.git("status", "--porcelain") == ""
    assert lab.git("remote", "get-url", "origin", cwd=worker.path / "vendor") == str(lab.dir / "upstream")
    assert worker.integrate()["validated"]
    lab.git("submodule", "deinit", "vendor")
    assert list((team.worker("two").path / "vendor").iterdir()) == []


@pytest.mark.slow
def test_a_submodule_commit_that_has_landed_is_kept_for_good(team, lab, vendor):
    lab.configure("[storage]\nrestore_days = 0\n[workspace]\nvalidate = 'grep deep vendor/inner/README.md'")
    worker, other = team.worker("one"), team.submitted("two", {"b": ""})
    commit_in(lab, worker.path / "vendor/inner", "deep")
    commit = commit_in(lab, worker.path / "vendor", "patched")
    lab.git("tag", "v1", cwd=worker.path / "vendor")
    assert worker.submit().integrate()["warnings"] == ["submodule_moved"]
    other.call("sync")
    assert other.git("status", "--porcelain") == "" and (other.path / "vendor/README.md").read_text() == "patched"
    other.submit().integrate()
    worker.retire(), other.retire()
    assert len(call("clean")["removed"]) == 2
    team.ctx.__dict__.pop("config")
    Duty(team.ctx).tick()
    assert call("restore", 4, name="one") and lab.git("rev-parse", "main:vendor") == commit
    lab.git("submodule", "foreach", "--recursive", "git gc --quiet --prune=now")
    lab.git("submodule", "update", "--recursive", "--no-fetch")
    assert [(vendor / name).read_text() for name in ("README.md", "inner/README.md")] == ["patched", "deep"]


def test_a_new_submodule_can_be_checked_out_after_its_worktree_has_gone(team, lab):
    worker = team.worker("one")
    worker.git("-c", "protocol.file.allow=always", "submodule", "add", lab.make_repo(lab.dir / "new"), "new")
    commit_in(lab, worker.path / "new", "patched")
    worker.submit().integrate()
    worker.retire()
    assert call("clean")["removed"]
    lab.git("submodule", "update", "--init", "--no-fetch")
    assert (lab.repo / "new/README.md").read_text() == "patched"


def test_a_stash_in_a_submodule_comes_back_even_beside_a_worktree_of_the_same_name(team, lab, vendor):
    worker = team.worker("one", {"vendor/README.md": "stashed"}).retire()
    lab.git("stash", cwd=worker.path / "vendor")
    call("discard", target="one")
    lab.git("worktree", "add", lab.dir / "one")
    call("restore", name="one")
    lab.git("stash", "pop", cwd=worker.path / "vendor")
    assert (worker.path / "vendor/README.md").read_text() == "stashed"


@pytest.mark.parametrize("name", ["README.md", "untracked"])
def test_replacing_a_submodule_by_a_link_spares_your_edit(team, lab, vendor, name):
    worker = team.worker("one")
    worker.git("rm", "--cached", "vendor")
    shutil.rmtree(worker.path / "vendor")
    (worker.path / "vendor").symlink_to("README.md")
    mine = lab.write(vendor / name, "my edit")
    receipt = worker.submit().integrate(5)
    assert (receipt["reason_code"], receipt["files"]) == ("dirty_checkout", [f"vendor/{name}"])
    assert mine.read_text() == "my edit"
    lab.git("stash", "--include-untracked", cwd=vendor)
    worker.integrate()
    assert vendor.is_symlink()


def test_edits_inside_a_submodule_are_never_passed_over_in_silence(team, lab, vendor):
    worker = team.worker("one").retire()
    checkpoints.take_checkpoint(team.ctx, worker.worktree, "start")
    worker.write({"a": "", "vendor/README.md": "edited"})
    for verb, options in (("diff", {}), ("check", {}), ("undo", {"to": 0, "execute": False})):
        receipt = call(verb, target="one", **options)
        assert "submodule_edits" in receipt["warnings"] and "vendor/README.md" in receipt["message"]
    assert call("commit", target="one", message="Work", execute=False)["files"] == ["a"]
    before, receipt = team.state(), call("integrate", 5, target="one", commit=True)
    assert (receipt["reason_code"], receipt["files"], team.state()) == ("dirty_worktree", ["vendor/README.md"], before)
    commit_in(lab, worker.path / "vendor", "edited")
    assert call("integrate", target="one", commit=True)["files"] == ["a", "vendor"]


def test_the_review_warns_of_edits_inside_a_submodule(team, vendor):
    worker = team.worker("one", {"a": "text\n"})

    async def scenario(pilot):
        await see(pilot.app, "one")
        await play(pilot, "d")
        await see(pilot.app, "1 file +1 -0")
        assert "submodule edits" not in screen_text(pilot.app)
        worker.write({"vendor/README.md": "edited"})
        await play(pilot, "escape", "d")
        await see(pilot.app, "! submodule edits not shown")

    drive(shell(Fixed()), scenario, (120, 30))


@pytest.mark.parametrize("pruned", [False, True])
@pytest.mark.slow
def test_a_folder_that_was_deleted_by_hand_is_built_again(team, lab, vendor, pruned):
    lab.write(".env", "secret")
    lab.configure("[workspace]\ncopy = ['.env']\nsetup = 'touch ready'")
    worker = team.submitted("one", {"a": "work"})
    commit_in(lab, worker.path / "vendor", "only here")
    worker.write({"staged": ""}).git("add", "staged")
    shutil.rmtree(worker.path)
    if pruned:
        lab.git("worktree", "prune")
    assert "`rostra workspace restore one -x`" in call("diff", 4, target="one")["message"]
    assert "only what git had" in call("restore", name="one")["message"]
    assert all((worker.path / name).exists() for name in ("a", ".env", "ready", "vendor/inner/README.md"))
    assert (worker.path / "vendor/README.md").read_text() == ("lab\n" if pruned else "only here")
    assert (worker.path / "staged").exists() != pruned and worker.integrate()["files"] == ["a", "ready"]
