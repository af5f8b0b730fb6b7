"""What lands is what was checked, and only the worker's work."""

import re
import sys
from pathlib import Path

import pytest

from rostra.engine.errors import Refused
from rostra.engine.supervisor.duties.worktrees import Duty
from rostra.engine.work.assignment import finishing
from rostra.engine.work.task import closing, tasks
from tests.lab import fleet
from tests.workspace.ideas import Idea
from tests.workspace.team import call
from tests.workspace.test_integrate import refused, validate


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("git rebase main", "rebase"),
        ("git rebase --apply main", "rebase"),
        ("git cherry-pick main", "cherry-pick"),
        ("git revert --no-commit HEAD", "revert"),
        ("git format-patch -1 --stdout main | git am", "am"),
        ("git bisect start HEAD HEAD~2", "bisect"),
    ],
)
@pytest.mark.slow
def test_a_half_done_git_operation_is_refused(team, lab, command, name):
    worker = team.worker("one", {"README.md": "first\n"})
    worker.commit()
    worker.write({"second": ""}).commit()
    team.commit({"README.md": "main\n"})
    lab.run("sh", "-c", command, cwd=worker.path, check=False)
    worker.git("add", "-A")
    with pytest.raises(Refused) as finish:
        finishing.require_clean_tip(team.ctx, worker.assignment)
    receipts = [finish.value.as_receipt(), worker.call("commit", 5, message="Go"), worker.call("sync", 5)]
    worker.retire("canceled")
    for receipt in (*receipts, *(call(verb, 5, target="one") for verb in ("integrate", "check", "push"))):
        assert (receipt["reason_code"], receipt["operation"]) == ("operation_in_progress", name)
    assert call("clean")["removed"] == []


def test_markers_from_a_stash_are_refused_after_git_add(team, lab):
    worker = team.worker("one", {"README.md": "stashed\n"})
    worker.git("stash")
    worker.write({"README.md": "committed\n"}).commit()
    lab.run("git", "stash", "pop", cwd=worker.path, check=False)
    worker.git("add", "-A")
    assert worker.call("commit", 5, message="Go")["reason_code"] == "conflict_markers"


@pytest.mark.slow
def test_a_trusted_check_holds_whatever_is_checked_out(team, lab):
    lab.git("branch", "older")
    team.commit({"rostra.toml": "[workspace]\nvalidate = '! test -e bad'\n"})
    fleet.call("config trust")
    bad, remover = team.submitted("bad", {"bad": ""}), team.submitted("remover", {"rostra.toml": None})
    lab.git("switch", "older")
    refused(team, bad, "validate_failed")
    other = lab.write("rostra.toml", "[workspace]\nsetup = 'true'\n")
    refused(team, bad, "validate_untrusted")
    other.unlink()
    lab.git("switch", "main")
    assert remover.integrate()["validated"]
    refused(team, bad, "validate_failed")
    team.ctx.store.change("UPDATE trusted_workspaces SET settings = NULL")
    refused(team, bad, "validate_untrusted")
    assert "would no longer run" in fleet.call("config trust", execute=False)["message"]
    fleet.call("config trust", revoke=True)
    assert not bad.integrate()["validated"]


HOOK = """import sys, importlib.util
class Finder:
    def find_spec(name, path=None, target=None):
        return importlib.util.spec_from_file_location(name, {!r}) if name == "shop" else None
sys.meta_path.append(Finder)
"""


@pytest.mark.parametrize("how", ["path", "hook", "links", "variable", "from_a_worktree", "own_pythonpath"])
@pytest.mark.slow
def test_the_check_imports_the_result_and_not_an_editable_install(team, lab, monkeypatch, how):
    team.commit({"src/shop/__init__.py": "from shop.price import PRICE\n", "src/shop/price.py": "PRICE = 1\n"})
    lab.run(sys.executable, "-m", "venv", "--without-pip", ".venv")
    [site] = lab.repo.glob(".venv/lib/*/site-packages")
    if how == "from_a_worktree":
        lab.write(site / "shop.pth", f"{team.worker('other').path}/src\n")
    elif how in ("path", "own_pythonpath"):
        lab.write(site / "shop.pth", f"{lab.repo}/src\n")
    elif how == "hook":
        lab.write(site / "shop_finder.py", HOOK.format(f"{lab.repo}/src/shop/__init__.py"))
        lab.write(site / "shop.pth", "import shop_finder\n")
    elif how == "links":
        (farm := lab.repo / "build/links/shop").mkdir(parents=True)
        for file in lab.repo.glob("src/shop/*.py"):
            (farm / file.name).symlink_to(file)
        lab.write(site / "shop.pth", f"{farm.parent}\n")
    else:
        monkeypatch.setenv("PYTHONPATH", f"{lab.repo}/src")
    monkeypatch.setenv("PATH", f"{lab.repo}/.venv/bin:{lab.env['PATH']}")
    validate(lab, "PYTHONPATH=. " * (how == "own_pythonpath") + "python -Bc 'import shop; assert shop.PRICE == 1'")
    assert (
        "AssertionError"
        in refused(team, team.submitted("a", {"src/shop/price.py": "PRICE = 2"}), "validate_failed")["output"]
    )
    refused(team, team.submitted("b", {"src/shop/price.py": None, "src/shop/__init__.py": None}), "validate_failed")
    assert team.submitted("c", {"src/shop/price.py": "PRICE = 2 - 1"}).integrate()["validated"]


def test_a_check_that_would_load_your_own_node_package_is_refused(team, lab):
    team.commit({"packages/cart/index.js": "", ".gitignore": "node_modules\n"})
    (lab.repo / "node_modules/@shop/other").mkdir(parents=True)
    validate(lab, "true", "setup = 'ln -s $ROSTRA_PROJECT/node_modules'")
    assert team.submitted("one", {"a": ""}).integrate()["validated"]
    (lab.repo / "node_modules/@shop/cart").symlink_to("../../packages/cart")
    assert "@shop/cart" in refused(team, team.submitted("two", {"b": ""}), "validate_misses_result")["message"]


def test_a_copied_file_lands_in_no_commit(team, lab):
    lab.write(".env", "secret")
    lab.configure("[workspace]\ncopy = ['.env']")
    worker = team.worker("one", {"a": ""})
    worker.git("add", "-A")
    worker.git("commit", "-m", "All")
    commit = worker.git("rev-parse", "HEAD")
    worker.write({".env": "never stored"})
    assert call("check", 5, assignment=worker.id)["reason_code"] == "copied_file_committed"
    assert lab.run("git", "cat-file", "-e", worker.git("hash-object", ".env"), check=False).returncode
    worker.git("rm", "--cached", ".env")
    receipt = refused(team, worker.submit(), "copied_file_committed", [".env"])
    assert receipt["commit"] == commit and commit[:12] in receipt["message"]
    lab.run("sh", "-c", re.search("`(git reset.*?)`", receipt["message"])[1], cwd=worker.path)
    assert worker.submit().integrate()["files"] == ["a"]

    worker.git("add", ".env"), worker.git("commit", "-m", "Again")
    lab.git("init", "--bare", lab.dir / "remote"), lab.git("remote", "add", "origin", lab.dir / "remote")
    assert call("push", 5, target="one")["files"] == [".env"] and lab.git("ls-remote", "origin") == ""


@pytest.mark.parametrize("name", [".env.bak", ".env.later"])
def test_nor_does_a_copy_of_it_or_one_that_rostra_did_not_bring(team, lab, name):
    team.commit({"same.example": "public"})
    lab.write(".env", "secret"), lab.write(".env.same", "public"), lab.write(".env.empty", "")
    lab.configure("[workspace]\ncopy = ['.env*']")
    worker = team.worker("one", {"empty": "", "same.example": None, "renamed.example": "public"})
    lab.write(".env.later", "another secret")
    worker.write({name: "secret"}).git("add", name)
    worker.git("commit", "-m", "By hand")
    receipt = refused(team, worker.submit(), "copied_file_committed", [name])
    lab.run("sh", "-c", re.search("`(git reset.*?)`, delete", receipt["message"])[1], cwd=worker.path)
    assert worker.write({name: None}).submit().integrate()["files"] == ["empty", "renamed.example", "same.example"]


def test_what_setup_leaves_for_a_commit_is_named(team, lab):
    team.commit({".gitignore": "cache\n"})
    lab.write(".env", "")
    lab.configure("[workspace]\ncopy = ['.env']\nsetup = 'touch cache lock; echo >> README.md'")
    team.worker("one")
    assert "`setup` wrote README.md, lock, which" in team.ctx.warnings["setup_left_changes"]


@pytest.mark.parametrize("moved", [False, True])
def test_a_landing_that_was_undone_lands_again(team, lab, moved):
    worker = team.submitted("one", {"a": ""})
    if moved:
        team.commit({"b": ""})
    task = tasks.get(team.ctx, fleet.call("task create", title="Any")["task_id"])
    for notice in (lambda: None, Duty(team.ctx).tick, lambda: fleet.call("map")):
        assert worker.integrate()["reason_code"] == "integrated" and (lab.repo / "a").exists()
        closing.require_landed(team.ctx, task, worker.assignment)
        lab.git("reset", "--hard", "HEAD~")
        with pytest.raises(Refused, match="not landed"):
            closing.require_landed(team.ctx, task, worker.assignment)
        assert (notice() is None) == worker.assignment.integrated
    worker.integrate()
    lab.git("commit", "--amend", "-m", "Reworded")
    closing.require_landed(team.ctx, task, worker.assignment)


def test_a_merge_by_hand_that_was_undone_is_still_the_workers(team, lab):
    worker = team.submitted("one", {"a": ""})
    lab.git("merge", "rostra/one")
    lab.git("reset", "--hard", "HEAD~")
    assert worker.write({"b": ""}).submit().integrate()["files"] == ["a", "b"]


@pytest.mark.parametrize("strategy", ["rebase", "merge"])
@pytest.mark.parametrize("synced", [False, True])
@pytest.mark.slow
def test_a_commit_that_you_dropped_does_not_come_back(team, lab, strategy, synced):
    worker = team.submitted("one", {"a": ""}) if synced else None
    dropped = team.commit({"mistake": ""})
    if worker:
        worker.call("sync")
    worker = (worker or team.worker("one", {"a": ""})).submit()
    lab.git("reset", "--hard", "HEAD~")
    assert [each["path"] for each in call("diff", target="one")["files"]] == ["a"]
    assert worker.integrate(strategy=strategy)["files"] == ["a"]
    assert dropped not in lab.git("rev-list", "main")
    worker.retire()
    assert call("clean")["removed"]


def test_a_dropped_commit_stays_out_even_if_you_had_pushed_it(team, lab):
    team.commit({"mistake": ""})
    lab.git("init", "--bare", lab.dir / "remote"), lab.git("remote", "add", "origin", lab.dir / "remote")
    lab.git("push", "--set-upstream", "origin", "main")
    worker = team.submitted("one", {"a": ""})
    lab.git("reset", "--hard", "HEAD~")
    assert worker.integrate()["files"] == ["a"]


@pytest.mark.parametrize("dropped", [1, 2])
@pytest.mark.parametrize("moved", [False, True])
@pytest.mark.slow
def test_after_a_sync_your_dropped_commit_stays_out_and_a_dropped_landing_lands_again(team, lab, moved, dropped):
    worker = team.submitted("one", {"a": ""}).retire("canceled")
    if moved:
        team.commit({"other": ""})
    call("integrate", target="one")
    team.commit({"mistake": ""})
    call("sync", target="one")
    lab.git("reset", "--hard", f"HEAD~{dropped}")
    assert call("integrate", target="one")["files"] == ["a"] * (dropped - 1)
    worker.write({"b": ""})
    assert call("integrate", target="one", commit=True)["files"] == ["b"]
    assert (lab.repo / "a").exists() and not (lab.repo / "mistake").exists()


def test_a_filter_that_fails_offline_changes_nothing(team, lab):
    names = [f"{n:02}.{'big' if n % 4 == 3 else 'txt'}" for n in range(21)]
    team.commit(dict.fromkeys(names, "old\n") | {".gitignore": "forced\n"})
    worker = team.worker("one", dict.fromkeys(names, "new\n") | {"0/forced": "new"})
    worker.git("add", "--force", "0/forced")
    worker.submit()
    lab.write(".git/info/attributes", "*.big filter=lfs\n")
    for name, value in (("smudge", "false"), ("clean", "cat"), ("required", "true")):
        lab.git("config", f"filter.lfs.{name}", value)
    assert refused(team, worker, "git_failed")["files"] == [] and lab.git("status", "--porcelain") == ""


@pytest.mark.parametrize("flag", ["--skip-worktree", "--assume-unchanged"])
def test_an_edit_that_git_hides_in_your_checkout_is_named(team, lab, flag):
    worker = team.submitted("one", {"README.md": "new\n"})
    lab.git("update-index", flag, "README.md")
    lab.write("README.md", "mine\n")
    refused(team, worker, "dirty_checkout", ["README.md"])


def test_what_a_filter_strips_from_your_file_is_kept(team, lab):
    lab.git("config", "filter.strip.clean", "grep -v output")
    lab.write(".git/info/attributes", "*.nb filter=strip\n")
    team.commit({"a.nb": "code\noutput of a long run\n"})
    receipt = team.submitted("one", {"a.nb": "better code\n", "README.md": "new"}).integrate()
    folder = Path(re.search(r"are in (\S+),", receipt["message"])[1])
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"a.nb": "code\noutput of a long run\n"}


@pytest.mark.parametrize("change", ["broken", None], ids=["edited", "deleted"])
def test_a_sparse_checkout_hides_no_change_from_the_check(team, lab, change):
    team.commit({"app/a": "", "lib/b": "fine", "docs/c": ""})
    lab.git("sparse-checkout", "set", "app")
    lab.configure("[workspace]\nvalidate = 'ls; test ! -e docs || grep fine lib/b'")
    worker = team.worker("one", {"app/a": "new"})
    assert call("check", assignment=worker.id)["output"].split() == ["README.md", "app"]
    worker.git("sparse-checkout", "add", "lib")
    refused(team, worker.write({"lib/b": change}).submit(), "validate_failed")
    assert lab.git("sparse-checkout", "list") == "app"


def test_a_failed_landing_names_the_uncommitted_files_that_the_check_had(team, lab):
    lab.configure("[workspace]\nvalidate = 'test -e fix'")
    team.submitted("one", {"a": ""}).retire().write({"fix": "", "two\nlines": ""})
    call("check", target="one")
    assert "worktree: fix, two\\nlines. Add --commit" in call("integrate", 5, target="one")["message"]


def test_the_list_shows_the_branch_that_an_agent_switched_to(team, lab):
    worker = team.worker("one", {"a": "text\n"})
    lab.git("switch", "-qc", "other", cwd=worker.path)
    assert [call("list", cached=each)["worktrees"][0]["branch"] for each in (False, True)] == ["other", "other"]
    assert call("diff", target="other")["worktree"] == str(worker.path)


def test_a_clean_sync_costs_no_commit_and_a_squash_is_announced(team, lab):
    idea = Idea(team).commit({"a": "1\n"}, "Add a")
    team.commit({"b": ""}, "Theirs"), idea.call("sync"), idea.commit({"c": ""}, "Add c")
    assert "as one" not in idea.land(execute=False)["message"]
    idea.land()
    assert lab.git("log", "--format=%s").splitlines() == ["Add c", "Add a", "Theirs", "Start"]

    other = Idea(team, "other").commit({"a": "mine\n"}, "Change a")
    team.commit({"a": "theirs\n"}), other.call("sync"), other.commit({"a": "both\n"}, "Resolve").write({"d": ""})
    assert 'land as one, "Change a"' in other.land(execute=False, message="Add d")["message"]
    other.land(message="Add d")
    assert lab.git("log", "-1", "--format=%B").split("\n\n") == ["Change a", "Add d", "Resolve"]
    other.commit({"a": "again\n"}, "Again"), team.commit({"a": "too\n"}), other.call("sync"), other.commit({"a": "3"})
    assert "keeps them apart" not in other.land(execute=False)["message"]
    assert 'became one, "Again"' in other.land(strategy="merge")["message"]


def test_the_dry_run_says_that_an_edited_copy_keeps_the_worktree(team, lab):
    lab.configure('[workspace]\ncopy = [".env"]'), lab.write(".env", "A=1\n")
    idea = Idea(team, files={"a": "", ".env": "A=22\n"})
    said = idea.land(execute=False, clean=True)
    assert "remove the worktree" not in said["message"] and "worktree_kept" in said["warnings"]
    assert not idea.land(clean=True)["removed"] and (idea.path / ".env").read_text() == "A=22\n"


@pytest.mark.parametrize("merges", ["sss", "ggg", "gss", "sgg", "ssg", "-ss", "-sg"])
@pytest.mark.parametrize("undo", ["revert", "reset"])
@pytest.mark.slow
def test_work_that_is_done_again_after_it_was_taken_back_outlives_later_merges(team, lab, merges, undo):
    """Main is merged in three times: by a sync, by plain git, or not at all."""
    worker = team.submitted("one", {"a": "same"}).retire("canceled")
    steps = iter(
        {"s": lambda: call("sync", target="one"), "g": lambda: worker.git("merge", "main"), "-": str}[each]
        for each in merges
    )
    team.commit({"other": ""})
    call("integrate", target="one"), next(steps)()
    if undo == "revert":
        lab.git("revert", "--no-edit", "HEAD")
    else:
        team.commit({"b": "same"}), call("sync", target="one"), lab.git("reset", "--hard", "HEAD~")
    name = "a" if undo == "revert" else "b"
    next(steps)() if undo == "revert" else (next(steps), call("sync", target="one"))
    assert not (worker.path / name).exists()
    worker.write({name: "same"}), call("commit", target="one", message="Again")
    team.commit({"later": ""}), next(steps)()
    assert [each["path"] for each in call("diff", target="one")["files"]] == [name]
    assert call("integrate", target="one")["files"] == [name]


@pytest.mark.parametrize("new", [{"moved": "text\n"}, {}])
def test_a_rename_or_a_deletion_that_was_taken_back_is_in_no_commit(team, lab, new):
    team.commit({"kept": "text\n"}, "Base")
    idea = Idea(team).commit({"kept": None, "note": "", **new}, "First")
    idea.commit({"kept": "text\n", **dict.fromkeys(new)}, "Take it back").land()
    assert lab.git("log", "-2", "--format=%s", "--name-status").split() == ["First", "A", "note", "Base", "A", "kept"]


def test_an_undone_turn_does_not_stay_staged(team):
    team.commit({"old": "1\n", "edited": "1\n"})
    idea = Idea(team)
    idea.write({"edited": "2\n"}).end_turn()
    idea.write({"junk": "", "old": None, "edited": "3\n"}).git("add", "--all"), idea.end_turn()
    idea.call("undo")
    assert (idea.git("status", "--porcelain"), idea.git("show", ":edited")) == ("M  edited", "2")


def test_a_rename_counts_as_one_file_as_in_the_review(team):
    team.commit({"old": "text\n"})
    idea = Idea(team).commit({"old": None, "new": "text\n", "other": ""})
    assert "land 2 files" in idea.land(execute=False)["message"] and "Landed 2 files" in idea.land()["message"]


def test_a_copy_of_a_private_file_is_not_committed(team, lab):
    team.commit({".gitignore": ".env\n"}), lab.write(".env", "secret"), lab.configure("[workspace]\ncopy = ['.env']")
    receipt = team.worker("one", {"a": "", "settings.txt": "secret"}).call("commit", 5, message="Work")
    assert (receipt["reason_code"], receipt["files"]) == ("copied_file_committed", ["settings.txt"])
