"""A kill before each effect of pushing, opening, tending and merging."""

from functools import partial

import pytest

from rostra.engine.forge.gitea_api import GiteaApi
from rostra.engine.forge.github_api import GitHubApi
from rostra.engine.system import remote_git
from rostra.engine.system.ids import new_id
from tests.forge.work import attend, commit, listed, make_worktree, remote_tip, take_prompts
from tests.lab import crashes
from tests.lab.fleet import call
from tests.lab.lab import until

pytestmark = [pytest.mark.filterwarnings(crashes.FORK_WARNING), pytest.mark.usefixtures("unsupervised")]
REMOTE_EFFECTS = [
    (remote_git, "run_git", lambda *words: words[3] == "push"),
    (GiteaApi, "send", lambda api, path, body=None: body is not None),
    (GitHubApi, "query", lambda api, text: text.startswith("mutation")),
]


@pytest.fixture(params=[pytest.param("github", marks=pytest.mark.slow), pytest.param("gitea", marks=pytest.mark.long)])
def site(request, monkeypatch):
    monkeypatch.setattr(crashes, "EFFECTS", crashes.EFFECTS + REMOTE_EFFECTS)
    return request.getfixturevalue(request.param)


def kill(matrix, verb, **arguments):
    """Cut a verb off at its next position. Returns whether it was, and the same operation to send again."""
    send = partial(call, verb, operation_id=new_id("op"), **arguments)
    return matrix.kill(send), send


def test_create_and_merge(lab, site):
    creating, merging, count = crashes.Matrix(), crashes.Matrix(), 0
    cut = True
    while cut:
        make_worktree(lab, name := f"w{(count := count + 1)}", {name: ""})
        cut, again = kill(creating, "pr create", target=name)
        if count % 2:
            attend()
        made = again()
        assert [each["branch"] for each in site.list_pulls()] == [f"rostra/w{n + 1}" for n in range(count)]
        assert (listed(name)["number"], listed(name)["head"]) == (made["number"], remote_tip(lab, f"rostra/{name}"))

        before = remote_tip(lab, "main")
        site.wait_until_mergeable(made["number"])
        cut_merge, again = kill(merging, "pr merge", target=name, method="squash")
        merged = again()["commit"]
        assert (remote_tip(lab, "main"), lab.git("rev-parse", f"{merged}~")) == (merged, before)
        assert listed(name)["state"] == "merged"
        cut |= cut_merge
    assert creating.reached("pushing.send_commit", "create_pull", "refresh_pull") and merging.reached(".merge_pull")


def test_push(lab, site):
    path, matrix, cut = make_worktree(lab, "one", {"a": ""}), crashes.Matrix(), True
    while cut:
        cut, _ = kill(matrix, "workspace push", target="one")
        # What the killed push may have left there must still count as Rostra's own.
        lab.git("commit", "-q", "--amend", "-m", f"Reworded {len(matrix.positions)} {cut}", cwd=path)
        assert call("workspace push", target="one")["commit"] == remote_tip(lab, "rostra/one")
        commit(lab, path, {f"b{len(matrix.positions)}{cut}": ""})
    assert matrix.reached("pushing.send_commit", "save_push")


@pytest.mark.long
def test_tending(lab, site):
    lab.configure("rounds = 100")
    path, matrix, cut = make_worktree(lab, "one", {"a": ""}), crashes.Matrix(), True
    number = call("pr create", target="one", tend=True)["number"]
    while cut:
        words = f"Failure {len(matrix.positions)}."
        head = commit(lab, path, {"a": words})
        cut = matrix.kill(attend)
        until(lambda head=head: attend() or listed("one")["head"] == head)
        site.set_check(head, "tests", False, words)
        cut |= matrix.kill(attend)
        attend()
        attend()
        assert [words in prompt for prompt in take_prompts()] == [True]
        assert listed("one")["head_known"] and [each["number"] for each in site.list_pulls()] == [number]
    assert matrix.reached("pushing.send_commit", "send_feedback")


@pytest.mark.long
def test_forward(lab, site):
    make_worktree(lab, "one", {"a": ""})
    number, matrix, cut = call("pr create", target="one", tend=True)["number"], crashes.Matrix(), True
    while cut:
        site.comment(number, "stranger", words := f"Remark {len(matrix.positions)}.")
        until(lambda: attend() or listed("one")["held_comments"])
        cut, again = kill(matrix, "pr forward", target="one")
        assert again(code=None)["reason_code"] in ("comments_forwarded", "nothing_to_forward")
        attend()
        assert [words in prompt for prompt in take_prompts()] == [True]
    assert matrix.reached("send_feedback")
