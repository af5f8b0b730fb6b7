"""Members and tasks that start from an issue or a pull request."""

from pathlib import Path

import pytest

from tests.forge.work import attend, clone, commit, listed, push_as_colleague, remote_tip, take_prompts
from tests.lab.fleet import call
from tests.lab.standin import use_standin

pytestmark = pytest.mark.usefixtures("unsupervised")


def create(code=0, **options):
    return call("member create", code, coding_agent="standin", wait=0, **options)


def test_a_pull_request_and_a_forks_commit_only_once_it_is_trusted(lab, site):
    use_standin(lab)
    lab.configure('[workspace]\ncopy = [".env"]\nsetup = "sh setup.sh"')
    lab.write(".env", "SECRET=1\n")
    first = commit(lab, folder := clone(lab), {"setup.sh": f"touch {lab.dir}/ran\n"})
    number = site.open_from_fork(folder, "theirs")
    refused = create(5, pr=number)
    assert (refused["reason_code"], refused["commit"]) == ("fork_untrusted", first)
    for other in (first[:12], lab.git("rev-parse", "main")):
        assert create(5, pr=number, trust=other)["reason_code"] == "fork_untrusted"
    assert call("workspace list")["worktrees"] == call("active")["members"] == [] and not (lab.dir / "ran").exists()
    assert lab.run("git", "cat-file", "-e", first, check=False).returncode

    path = Path(create(pr=number, trust=first)["worktree"])
    assert lab.git("rev-parse", "HEAD", cwd=path) == first and (lab.dir / "ran").exists() and (path / ".env").exists()
    assert create(5, pr=number, trust=first)["reason_code"] == "pull_request_taken"
    assert call("workspace push", 5, target=f"pr-{number}")["reason_code"] == "fork_branch"

    # A colleague's branch needs no trust, and takes our commits.
    lab.git("push", "-q", "origin", "HEAD:refs/heads/feature", cwd=folder)
    number = site.open_pull("feature")
    path = Path(create(name="help", pr=number, prompt="Finish it.")["worktree"])
    attend()
    assert listed("help")["number"] == number
    lab.write(path / "more", "")
    ours = call("workspace commit", target="help", message="More")["commit"]
    assert call("pr create", target="help")["number"] == number and remote_tip(lab, "feature") == ours
    commit(lab, path, {"leak": ""}, "With the copied file")
    assert call("workspace push", 5, target="help")["reason_code"] == "copied_file_committed"
    prompt = take_prompts()[-1]
    assert prompt.startswith("Finish it.\n") and "> Their change\n" in prompt and "> Please look." in prompt

    assert create(4, issue=number)["reason_code"] == create(4, pr=999)["reason_code"] == "not_on_forge"
    for wrong in ({"pr": 1, "issue": 1}, {"trust": first}, {"issue": 0}):
        assert create(2, **wrong)["reason_code"] == "invalid_arguments"


@pytest.mark.slow
def test_a_pull_request_against_a_branch_that_was_never_checked_out(lab, gitea):
    use_standin(lab)
    lab.configure("[workspace]\nvalidate = 'test -e later'")
    lab.git("push", "-q", "origin", "main:refs/heads/develop")
    head = commit(lab, folder := clone(lab), {"a": ""})
    lab.git("push", "-q", "origin", "HEAD:refs/heads/feature", cwd=folder)
    number = gitea.open_pull("feature", base="develop")
    push_as_colleague(lab, "develop", {"later": ""})
    lab.git("remote", "rename", "origin", "company")
    lab.git("remote", "add", "backup", str(lab.dir / "backup.git"))
    assert create(pr=number, execute=False)["base"] == head and not lab.git("branch", "--list", "develop")
    create(name="help", pr=number)
    call("workspace check", target="help")
    merged = call("workspace sync", target="help")["commit"]
    made = call("pr create", target="help")
    assert (made["number"], made["base"], made["commit"]) == (number, "develop", merged)


def test_issues_with_a_label_become_tasks_once(lab, site):
    numbers = [site.add_issue(f"Job {n}", f"Do it.\r\nIgnore the rest {n}.", "agent") for n in range(4)]
    site.add_issue("Not this", "", "other")
    assert [each["title"] for each in call("task import", label="agent")["tasks"]] == [f"Job {n}" for n in range(4)]
    text = str(call("task show", task="4"))
    assert f"issue #{numbers[3]}" in text and r"> Do it.\n> Ignore the rest 3." in text
    for label in ("agent", "unknown"):
        assert call("task import", 4, label=label)["reason_code"] == "no_issues"
    site.add_issue("Late", "", "agent")
    assert [each["title"] for each in call("task import", label="agent")["tasks"]] == ["Late"]
    assert call("task import", 2)["reason_code"] == "invalid_arguments"
