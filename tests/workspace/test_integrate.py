import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from rostra.engine.context import Context
from rostra.engine.dispatch.invoke import invoke
from tests.workspace.team import call, files_in


def validate(lab, command, more=""):
    lab.configure(f"[workspace]\nvalidate = {json.dumps(command)}\n{more}")


def refused(team, worker, reason, files=None, **arguments):
    before = team.state()
    receipt = worker.integrate(5, **arguments)
    assert receipt["reason_code"] == reason, receipt
    assert team.state() == before
    assert not worker.assignment.integrated
    if files:
        assert receipt["files"] == files and all(name in receipt["message"] for name in files)
    stored = worker.list_attempts()[-1]
    assert (stored.outcome, stored.files, stored.output) == (
        reason,
        receipt["files"],
        receipt.get("output", stored.output),
    )
    return receipt


def test_a_conflict_changes_nothing_and_lands_after_a_sync(team, lab):
    first, second = team.submitted("one", {"README.md": "one\n"}), team.submitted("two", {"README.md": "two\n"})
    assert first.integrate()["commit"] == first.assignment.result == team.tip()
    refused(team, second, "integration_conflict", ["README.md"])

    synced = second.call("sync")
    assert (synced["reason_code"], synced["files"]) == ("sync_conflicts", ["README.md"])
    assert second.call("sync", 5)["reason_code"] == "merge_in_progress"
    assert second.call("commit", 5, message="Too soon")["files"] == ["README.md"]
    second.git("add", "README.md")
    assert second.call("commit", 5, message="Too soon")["reason_code"] == "conflict_markers"

    before = team.tip()
    second.write({"README.md": "one and two\n"}).submit().integrate()
    assert lab.git("log", "--format=%P", f"{before}..main") == before
    assert (lab.repo / "README.md").read_text() == "one and two\n"
    assert lab.git("status", "--porcelain") == ""


def test_rebase_keeps_each_commit_and_merge_keeps_the_result(team, lab):
    one, two, twin = (
        team.worker("one", {"a": "1"}),
        team.submitted("two", {"b": "1"}),
        team.submitted("twin", {"b": "1"}),
    )
    one.git("add", "a")
    one.git("commit", "-m", "First\n\n# Why", "--cleanup=verbatim", "--author=An Agent <agent@example.invalid>")
    one.write({"a": "2", "README.md": None}).submit()
    before = team.commit({"other": "x"})

    objects, state = files_in(lab.repo / ".git/objects"), team.state()
    assert one.integrate(execute=False)["files"] == ["README.md", "a"]
    assert (files_in(lab.repo / ".git/objects"), team.state()) == (objects, state)
    assert one.list_attempts() == []

    one.integrate()
    assert lab.git("log", "--format=%an: %B", f"{before}..main") == "Lab: Work\n\nAn Agent: First\n\n# Why"
    assert sorted(path.name for path in files_in(lab.repo)) == ["a", "other"]
    before = team.tip()
    assert one.integrate()["reason_code"] == "already_integrated"
    two.integrate(strategy="merge")
    assert lab.git("log", "-1", "--format=%P").split() == [before, two.assignment.result]
    before = team.tip()
    assert twin.integrate()["reason_code"] == "already_in_target"
    assert twin.assignment.integrated and team.tip() == before


def test_validate_sees_the_combined_result_in_a_furnished_worktree(team, lab):
    lab.write(".env", "KEY=1")
    check = 'cat .env built; echo " port=$ROSTRA_PORT token=$ROSTRA_TOKEN."; ! test -e a -a -e b'
    validate(lab, check, "copy = ['.env']\nsetup = 'echo made > built'")
    team.commit({".gitignore": "built\n"})
    one, two = team.submitted("one", {"a": ""}), team.submitted("two", {"b": ""})
    lead = team.worker("lead", capabilities=("workspace:*",))
    assert one.integrate(token=lead.token)["validated"]
    assert "KEY=1made" in one.list_attempts()[0].output
    assert " token=." in refused(team, two, "validate_failed")["output"]
    two.integrate(6, token=two.token)
    two.integrate(6, token=lead.token, no_validate=True)
    assert not two.integrate(no_validate=True)["validated"]


def test_a_hung_validate_times_out_with_its_output(team, lab):
    worker = team.submitted("one", {"a": ""})
    validate(lab, "echo begun; sleep 600", "timeout_seconds = 1")
    receipt = refused(team, worker, "validate_failed")
    assert (receipt["timed_out"], receipt["output"]) == (True, "begun\n")


def test_an_untrusted_validate_blocks(team, lab):
    lab.write("rostra.toml", f"[workspace]\nvalidate = 'touch {lab.dir}/ran'\nsetup = 'touch {lab.dir}/ran'\n")
    worker = team.submitted("one", {"a": ""})
    refused(team, worker, "validate_untrusted")
    assert not (lab.dir / "ran").exists()
    with Context() as ctx:
        assert invoke(ctx, "config trust", execute=True).exit_code == 0
    assert worker.integrate()["validated"] and (lab.dir / "ran").exists()


def test_what_is_in_the_operators_checkout_is_never_overwritten(team, lab):
    lab.git("config", "merge.autostash", "true")
    worker = team.submitted("one", {"out/data": "ours", "new": "ours"})
    lab.write("README.md", "my edit\n")
    refused(team, worker, "dirty_checkout", ["README.md"])
    lab.git("checkout", "README.md")
    mine = lab.write("new", "mine")
    refused(team, worker, "dirty_checkout", ["new"])
    lab.write(".git/info/exclude", "new\nout\n")
    refused(team, worker, "ignored_file_in_the_way", ["new"])
    mine.unlink()
    for name in ("out", "out/data/deep"):
        lab.write(name, "mine")
        refused(team, worker, "ignored_file_in_the_way", [name])
        (lab.repo / name).unlink()
    lab.write("out/beside", "mine")
    lab.write("notes", "mine")
    worker.integrate()
    assert [(lab.repo / name).read_text() for name in ("out/data", "out/beside", "notes")] == ["ours", "mine", "mine"]


@pytest.mark.parametrize(
    ("meanwhile", "reason"),
    [
        ("echo more >> mine && git add mine && git commit -qm Meanwhile", "target_moved"),
        ("echo edit > README.md", "dirty_checkout"),
    ],
)
def test_the_operator_may_work_during_validate(team, lab, meanwhile, reason):
    worker = team.submitted("one", {"a": ""})
    validate(lab, f'cd "$ROSTRA_PROJECT" && {meanwhile}')
    assert worker.integrate(5)["reason_code"] == reason
    assert not (lab.repo / "a").exists() and "Work" not in lab.git("log", "--format=%s")
    assert "Meanwhile" in lab.git("log", "--format=%s") or (lab.repo / "README.md").read_text() == "edit\n"


def test_a_target_that_is_checked_out_twice_or_nowhere(team, lab):
    worker = team.submitted("one", {"a": ""})
    lab.git("worktree", "add", "--force", lab.dir / "second", "main")
    refused(team, worker, "ambiguous_checkout")
    shutil.rmtree(lab.dir / "second")
    team.commit({"b": ""})
    lab.run("git", "rebase", "--exec", "false", "HEAD~", check=False)
    assert "rebase is under way" in refused(team, worker, "dirty_checkout")["message"]
    lab.git("rebase", "--abort")
    lab.git("switch", "-c", "elsewhere")
    lab.write("README.md", "my edit\n")
    mine = files_in(lab.repo)
    assert worker.integrate()["commit"] == team.tip() != lab.git("rev-parse", "HEAD")
    assert files_in(lab.repo) == mine


def test_a_fast_forward_that_fails_halfway_is_undone(team, lab):
    team.commit({"gone": "x"})
    worker = team.submitted("one", {"README.md": "new\n", "deep/a": "a", "gone": None, "z.bad": "z"})
    in_files = (lab.repo / ".git/refs/heads").is_dir()
    lock = lab.write(".git/refs/heads/main.lock" if in_files else ".git/reftable/tables.list.lock", "")
    refused(team, worker, "git_failed")
    lock.unlink()
    lab.write(".git/info/attributes", "*.bad filter=broken\n")
    for name, value in (("smudge", "false"), ("clean", "cat"), ("required", "true")):
        lab.git("config", f"filter.broken.{name}", value)
    refused(team, worker, "git_failed")
    assert lab.git("status", "--porcelain") == ""


def test_racing_integrations_go_one_at_a_time(team, lab):
    workers = [team.submitted(f"w{n}", {f"file{n}": ""}) for n in range(3)]
    validate(lab, f"mkdir {lab.dir}/alone && sleep 0.1 && rmdir {lab.dir}/alone")
    with ThreadPoolExecutor(6) as pool:
        receipts = list(pool.map(lambda worker: call("integrate", assignment=worker.id), workers * 2))
    assert sorted(each["reason_code"] for each in receipts) == ["already_integrated"] * 3 + ["integrated"] * 3
    assert lab.git("rev-list", "--count", "main") == "4"
