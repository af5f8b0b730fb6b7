"""A pull request is ready only if the forge has said so, and reaches the branch that it is meant for."""

import random
from pathlib import Path

import pytest

from rostra.engine.context import Context
from rostra.engine.forge import merging
from rostra.engine.forge.records import REPOSITORIES
from tests.forge.test_pull_requests import assert_no_prompt, next_prompt, wait_for
from tests.forge.work import attend, clone, commit, listed, make_worktree, push_as_colleague, remote_tip, take_prompts
from tests.lab.fleet import call
from tests.lab.lab import until

pytestmark = [pytest.mark.usefixtures("unsupervised"), pytest.mark.slow]
SECONDARY = {"message": "You have exceeded a secondary rate limit. Please wait a few minutes before you try again."}
INTERNAL = (200, {}, {"errors": [{"message": "Something went wrong while executing your query."}]})


@pytest.fixture(autouse=True)
def impatient(monkeypatch, request):
    if "gitea" not in request.node.name:
        monkeypatch.setattr(merging, "ASK_PAUSES", (0,))


def open_pull(lab, name, **more):
    make_worktree(lab, name, {name: "1\n"}, f"Add {name}")
    return call("pr create", target=name, **more)["commit"]


def list_own_commits(lab, site, number):
    lab.git("fetch", "-q")
    return lab.git("log", "--format=%s", "--name-only", f"origin/main..{site.pull(number)['head']}").split("\n")


@pytest.mark.parametrize(
    ("site", "method"),
    [
        ("github", "squash"),
        ("github", "merge"),
        ("gitea", "rebase"),
        *(pytest.param("gitea", each, marks=pytest.mark.long) for each in ("squash", "merge")),
    ],
    indirect=["site"],
)
def test_a_stacked_pull_request_moves_to_main_with_only_its_own_commits(lab, site, method):
    make_worktree(lab, "one", {"a": "1\n"}, "One")
    two = make_worktree(lab, "two", {"a": "2\n"}, "Two", base="rostra/one")
    call("pr create", target="one"), call("pr create", target="two")
    push_as_colleague(lab, "main", {"other": ""})
    commit(lab, two, {"unpushed": ""}, "Later"), lab.write(two / "a", "dirty")
    wait_for("two", needs="blocked")
    assert "joins #1, and does not reach main" in call("pr merge", execute=False, target="two")["message"]
    site.merge_by_hand(1, method)
    assert call("pr merge", 5, target="two")["reason_code"] == "base_has_ended"
    wait_for("two", base="main", needs="ready", head_known=True)
    assert list_own_commits(lab, site, 2) == ["Two", "", "a"] and (two / "a").read_text() == "dirty"
    assert [each["name"] for each in call("workspace clean")["removed"]] == ["one"]
    lab.git("checkout", "a", cwd=two), call("pr create", target="two")
    until(lambda: list_own_commits(lab, site, 2) == ["Later", "", "unpushed", "Two", "", "a"])
    wait_for("two", needs="ready", head=remote_tip(lab, "rostra/two"))
    assert "into main" in call("pr merge", target="two")["message"]
    assert lab.git("show", "main:a", cwd=clone(lab)) == "2"


@pytest.mark.parametrize("seed", [1, 2, 3, *(pytest.param(each, marks=pytest.mark.long) for each in range(4, 41))])
def test_whatever_a_child_does_after_its_parent_is_merged_main_gets_the_work_of_both(lab, github, seed):
    chance, lines = random.Random(seed), "".join(f"{n}\n" for n in range(12))
    commit(lab, lab.repo, {"shared": lines}), lab.git("push", "-q")
    one = make_worktree(lab, "one", {"a": "1\n", "shared": (lines := lines.replace("3\n", "three\n"))}, "One")
    expected = {"a": "1\n", "b": "0\n", "shared": lines.replace("4\n", "four\n") if seed % 2 else lines}
    two = make_worktree(lab, "two", expected, "Two", base="rostra/one")
    call("pr create", target="one"), call("pr create", target="two")
    if chance.random() < 0.4:
        commit(lab, one, {"later": "1\n"}), call("pr create", target="one")
        expected["later"] = "1\n"
    call("pr merge", target="one", method=chance.choice(["squash", "squash", "merge"]))
    steps = ["sync", *chance.choices(["sync", "commit", "push", "colleague", "clean", "pull"], k=4)]
    for number, step in enumerate(chance.sample(steps, len(steps)), 1):
        if step == "commit":
            expected["b"] += f"{number}\n"
            commit(lab, two, {"b": expected["b"]})
        elif step == "colleague":
            expected[f"c{number}"] = "1\n"
            push_as_colleague(lab, "main", {f"c{number}": "1\n"})
        else:
            verb = {"sync": "workspace sync", "push": "pr create", "clean": "workspace clean", "pull": "project sync"}
            call(verb[step], **({"target": "two"} if step in ("sync", "push") else {}))
        shown = call("workspace diff", target="two")["files"]
        assert [each["path"] for each in shown] == ["b", "shared"][: 1 + seed % 2], (steps, step)
    call("pr create", target="two"), call("pr merge", target="two", method="squash")
    found = {each.name: each.read_text() for each in Path(clone(lab)).iterdir() if each.is_file()}
    assert found == expected | {"README.md": "lab\n"}


def test_a_child_is_not_synced_from_a_branch_that_lacks_its_merged_parent(lab, github):
    make_worktree(lab, "one", {"a": "1\n"}, "One")
    two = Path(make_worktree(lab, "two", {"b": "1\n"}, "Two", base="rostra/one"))
    call("pr create", target="one"), call("pr merge", target="one", method="squash")
    assert call("workspace sync", 5, target="two", source="local")["reason_code"] == "target_behind"
    call("workspace sync", None, target="two"), call("project sync"), call("workspace sync", target="two")
    assert (two / "a").exists()
    call("pr create", target="two"), call("pr merge", target="two", method="merge")
    assert {"a", "b"} <= {each.name for each in Path(clone(lab)).iterdir()}


def test_work_that_goes_on_after_a_merge_is_proposed_by_itself(lab, github):
    path = make_worktree(lab, "one", {"a": "1\n"}, "First")
    call("pr create", target="one"), call("pr merge", target="one", method="squash")
    commit(lab, path, {"a": "2\n"}, "Second")
    assert call("pr create", target="one")["title"] == "Second"
    assert list_own_commits(lab, github, 2) == ["Second", "", "a"]


def test_an_unknown_state_is_never_ready_and_is_asked_again(lab, github):
    github.protect_main("tests")
    github.undecided, head = True, open_pull(lab, "one")
    assert call("pr merge", 5, target="one", anyway=True)["reason_code"] == "merge_state_unknown"
    github.set_check(head, "tests", True)
    wait_for("one", checks="passed", needs=None)
    github.undecided = False
    wait_for("one", needs="ready")


def test_a_merge_queue_is_joined_and_waited_for(lab, github):
    github.has_queue = True
    open_pull(lab, "one")
    assert "in the merge queue of main" in call("pr merge", execute=False, target="one")["message"]
    for _ in range(2):
        queued = call("pr merge", target="one")
        assert (queued["reason_code"], queued["merged"]) == ("merge_queued", False)
    wait_for("one", queued=True, needs=None, state="open")
    assert call("workspace clean")["removed"] == []
    github.merge_by_hand(1)
    wait_for("one", state="merged")


def test_where_branches_must_be_up_to_date_the_next_one_is_updated(lab, site):
    site.protect_main("tests", strict=True)
    heads = [open_pull(lab, name, tend=True) for name in ("one", "two", "three")]
    for head in heads:
        site.set_check(head, "tests", True)
    wait_for("one", needs="ready"), call("pr merge", target="one")
    if site.kind == "gitea":
        # Only its refusal shows this rule.
        assert call("pr merge", target="two")["reason_code"] == "branch_updated"
    for number, name in ((2, "two"), (3, "three")):
        until(lambda: attend() or listed(name)["head"] not in heads)  # noqa: B023
        assert number == 3 or site.pull(3)["head"] == heads[2]
        site.set_check(site.pull(number)["head"], "tests", True)
        wait_for(name, needs="ready", head_known=True)
        assert call("pr merge", target=name)["merged"]
    assert take_prompts() == [] and len(call("workspace clean")["removed"]) == 3


def test_a_merge_is_sent_again_while_gitea_digests_a_push(lab, gitea):
    head = open_pull(lab, "one")
    gitea.merge_refusals = ["Please try again later", "The head branch is behind the base branch"]
    assert call("pr merge", target="one")["merged"] and not gitea.merge_refusals
    assert gitea.pull(1)["head"] == head


def test_requested_changes_outlast_a_failed_or_forbidden_question_about_their_author(lab, github):
    open_pull(lab, "one", tend=True)
    github.comment(1, "owner", "Add a test.")
    github.approve(1, state="CHANGES_REQUESTED", text="Rename it.")
    github.fail_if = lambda request: "Permission" in request and INTERNAL
    wait_for("one", freshness="STALE", needs=None)
    github.fail_if = lambda request: None
    assert "Add a test." in next_prompt()
    github.fine_grained = True
    shown = call("pr show", target="one")
    assert shown["pull_request"]["review"] == "changes_requested"
    assert [each["standing"] for each in shown["comments"]] == ["writer", "writer"]
    assert call("pr merge", 5, target="one")["reason_code"] == "not_green"


@pytest.mark.parametrize("failure", [(403, {}, SECONDARY), (200, {}, {"errors": [SECONDARY]}), (200, {}, SECONDARY)])
def test_a_secondary_rate_limit_is_waited_out(lab, github, failure):
    open_pull(lab, "one")
    github.failure = failure
    assert call("pr merge", 7, target="one")["retry_seconds"] == 60
    with Context() as ctx:
        assert REPOSITORIES.select(ctx.store)[0].limited_until


def test_a_token_that_cannot_read_checks_does_the_rest(lab, github):
    open_pull(lab, "one")
    github.fine_grained = True
    github.fail_job([], conclusion="SUCCESS"), github.approve(1)
    wait_for("one", checks="hidden", review="approved", needs="blocked", freshness="LIVE")
    assert "checks cannot be read" in call("pr show", target="one")["text"]
    assert "checks cannot be read" in call("pr merge", 5, target="one")["message"]
    assert call("pr merge", target="one", anyway=True)["merged"]


def test_from_a_fork_that_gh_cloned_it_is_pushed_to_the_fork_and_opened_upstream(lab, github):
    fork, issue = github.fork(), github.add_issue("Fix it", "Please.", "agent")
    make_worktree(lab, "one", {"a": ""})
    made = call("pr create", target="one")
    assert made["repository"] == "owner/shop" and github.pulls[made["number"]]["owner"] == "me"
    assert lab.git("rev-parse", "rostra/one", cwd=fork) == made["commit"] and not github.git("branch", "-l", "rostra/*")
    assert not call("pr create", target="one")["created"]
    call("task import", label="agent")
    assert f"owner/shop/issues/{issue}" in call("task show", task="1")["text"]


def test_a_renamed_repository_keeps_its_pull_requests(lab, site):
    open_pull(lab, "one")
    commit(lab, theirs := clone(lab), {"b": ""}), lab.git("push", "-q", "origin", "HEAD:refs/heads/theirs", cwd=theirs)
    until(lambda: site.kind == "github" or site.api("GET", f"{site.path}/branches")[2:])
    number, url = site.open_pull("theirs"), site.rename("store")
    for _ in range(2):
        again = call("pr create", target="one")
        assert (again["number"], again["created"]) == (1, False)
        assert call("member create", None, execute=False, pr=number)["reason_code"] != "fork_untrusted"
        lab.git("remote", "set-url", "origin", url)
    with Context() as ctx:
        assert (REPOSITORIES.count(ctx.store), ctx.store.value("SELECT count(*) FROM pull_requests")) == (1, 1)


def test_checks_use_one_round_for_a_commit_and_a_log_ends_at_its_error(lab, github):
    lab.configure("rounds = 1")
    path = make_worktree(lab, "one", {"a": ""})
    call("pr create", target="one", tend=True)
    github.fail_job([], "slow", "CANCELLED")
    wait_for("one", checks="cancelled", needs="blocked"), assert_no_prompt()
    assert call("pr merge", 5, target="one")["reason_code"] == "not_green"
    lines = ["assert 2 == 3", "##[error]Process completed with exit code 1.", *["Cleaning up"] * 67]
    for number in range(3):
        github.fail_job([f"2026-01-01T00:00:00.1234567Z {line}" for line in lines], f"job {number}")
        prompt = next_prompt()
        assert f"job {number}" in prompt and "> assert 2 == 3\n" in prompt and "Cleaning" not in prompt
    lab.write(path / "a", "fixed")
    assert "not committed them" in next_prompt()
    assert_no_prompt()
    assert (listed("one")["rounds"], listed("one")["needs"]) == (1, "red")


def test_a_squash_keeps_its_message_and_the_method_is_the_repositorys(lab, github):
    github.methods = {"SQUASH", "REBASE"}
    open_pull(lab, "one")
    with Context() as ctx:
        ctx.store.change("UPDATE worktrees SET task_id = 'tk-1'")
    call("pr merge", target="one")
    assert (
        github.git("log", "-1", "--format=%B%P", "main")
        == f"Add one (#1)\n\n* Add one\n\nRostra-Task: tk-1\n{lab.git('rev-parse', 'main')}"
    )


def test_main_is_fast_forwarded_or_pushed_and_never_merged(lab, github):
    def sync(code=0, **more):
        return call("project sync", code, **more)

    assert sync()["reason_code"] == "up_to_date"
    shown, theirs = sync(execute=False)["change_id"], push_as_colleague(lab, "main", {"theirs": ""})
    lab.write("README.md", "Edited")
    assert sync(5)["reason_code"] == "dirty_checkout"
    lab.git("checkout", "README.md")
    assert sync()["reason_code"] == "fast_forwarded" and lab.git("rev-parse", "HEAD") == theirs
    commit(lab, lab.repo, {"mine": ""}, "Mine")
    assert sync(5, expect=shown)["reason_code"] == "change_differs" and "Mine" in sync(execute=False)["text"]
    push_as_colleague(lab, "main", {"more": ""})
    advice = sync(5)["message"].split("`")[1]
    make_worktree(lab, "one", {"a": ""})
    assert advice in call("workspace push", execute=False, target="one")["message"]
    assert [(each["ahead"], each["behind"]) for each in call("dash")["drifted"]] == [(1, 1)]
    lab.run(*advice.split())
    commit(lab, lab.repo, {".env": "A=1"})
    assert sync(5)["reason_code"] == "inspection_stopped"
    assert sync(allow=[".env"])["reason_code"] == "pushed" and remote_tip(lab, "main") == lab.git("rev-parse", "main")
    assert call("dash")["drifted"] == [] and Path("more").exists()


@pytest.mark.parametrize("seed", [1, 2, *(pytest.param(each, marks=pytest.mark.long) for each in range(3, 21))])
def test_whatever_the_forge_answers_nothing_is_merged_past_its_rules(lab, github, seed):
    """The scripted GitHub merges whatever an admin asks, and fails the test if its rules forbade that."""
    chance, names = random.Random(seed), ["one", "two", "three"]
    github.protect_main("tests", strict=bool(seed % 2))
    for name in names:
        open_pull(lab, name, tend=chance.random() < 0.5)
    failures = [(502, {}), INTERNAL, (403, {}, SECONDARY), (200, {}, {})]
    github.fail_if = lambda request: chance.random() < 0.05 and chance.choice(failures)

    def merge(number, anyway):
        with Context() as ctx:
            ctx.store.change("UPDATE forge_repositories SET limited_until = 0")
        was_open, head = (pull := github.pull(number))["state"] == "open", pull["head"]
        green = all(each["state"] == "SUCCESS" for each in github.checks.get(head, {}).values())
        receipt, merged = (
            call("pr merge", None, target=names[number - 1], anyway=anyway),
            github.pull(number)["state"] == "merged",
        )
        assert receipt["reason_code"] == "merge_unknown" or not was_open or receipt.get("merged", False) == merged, (
            receipt
        )
        assert not (was_open and merged) or ((green or anyway) and not github.undecided), receipt

    for _ in range(30):
        number, step = chance.randint(1, 3), chance.choice(["check", "check", "poll", "merge", "merge", "rule"])
        if step == "check":
            passed = chance.choice([True, True, True, False, None])
            github.set_check(github.pull(number)["head"], chance.choice(["tests", "tests", "lint"]), passed)
        elif step == "rule":
            setattr(github, name := chance.choice(["undecided", "has_queue"]), not getattr(github, name))
        else:
            attend() if step == "poll" else merge(number, chance.random() < 0.3)
    github.fail_if, github.undecided, github.has_queue = lambda request: None, False, False
    for number in (1, 2, 3):
        for _ in range(2):
            github.pulls[number]["isInMergeQueue"] = False
            github.set_check(github.pull(number)["head"], "tests", True), merge(number, True)
    assert [each["state"] for each in github.list_pulls()] == ["merged"] * 3
