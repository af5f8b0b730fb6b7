"""The user's hooks and signing apply by default, and an agent's edit of a hook does not."""

import pytest

from tests.lab import fleet
from tests.workspace.ideas import Idea
from tests.workspace.team import call

REJECT = "#!/bin/sh\ngit diff --cached --name-only -- '*.bad' | grep . && exit 1\nexit 0\n"


def write_hook(lab, path, script=REJECT):
    lab.write(path, script).chmod(0o755)


def test_a_hook_that_rejects_stops_the_landing_and_its_output_can_be_sent_back(team, lab):
    write_hook(lab, ".git/hooks/pre-commit")
    idea, before = Idea(team, files={"a.bad": ""}), team.tip()
    refusal = idea.land(5)
    assert (refusal["reason_code"], refusal["output"], team.tip()) == ("hook_failed", "a.bad\n", before)
    call("list"), fleet.call("member delete", target="idea")
    assert "A git hook refused" in (text := idea.call("return", 5)["text"]) and text.endswith("a.bad")
    lab.write("rostra.toml", "[workspace]\nhooks = false")
    assert idea.land(5)["reason_code"] == "hook_failed", "A file that is not trusted turns nothing off"
    fleet.call("config trust")
    assert idea.land()["files"] == ["a.bad"]


def test_huskys_hooks_run_though_only_the_main_checkout_has_their_folder(team, lab):
    write_hook(lab, ".husky/_/pre-commit", '#!/bin/sh\nsh -e "$(dirname "$(dirname "$0")")/pre-commit"\n')
    lab.write(".husky/_/.gitignore", "*")
    team.commit({".husky/pre-commit": REJECT})
    lab.git("config", "core.hooksPath", ".husky/_")
    idea = Idea(team, files={"a.bad": "", ".husky/pre-commit": f"touch {lab.dir}/edited"})
    write_hook(lab, idea.path / ".husky/_/pre-commit", f"#!/bin/sh\ntouch {lab.dir}/edited")
    lab.write(idea.path / ".husky/_/.gitignore", "*")
    assert idea.land(5)["output"] == "a.bad\n" and not (lab.dir / "edited").exists()


@pytest.mark.parametrize("name", [".pre-commit-config.yaml", "scripts/lint.sh"])
def test_an_edit_of_what_a_hook_runs_from_the_worktree_is_stopped_before_it_runs(team, lab, name):
    team.commit({".pre-commit-config.yaml": "", "scripts/lint.sh": ""})
    write_hook(lab, ".git/hooks/pre-commit", "#!/bin/sh\nsh .pre-commit-config.yaml; sh scripts/lint.sh\n")
    idea = Idea(team, files={name: f"touch {lab.dir}/edited"})
    assert [each["kind"] for each in idea.land(5)["findings"]] == ["hook_settings"]
    assert not (lab.dir / "edited").exists()
    idea.land(allow=[name])
    assert (lab.dir / "edited").exists()


def test_what_a_hook_changes_was_not_seen_and_does_not_land_unasked(team, lab):
    write_hook(lab, ".git/hooks/pre-commit", "#!/bin/sh\necho formatted > a; git add a\n")
    idea, before = Idea(team, files={"a": "raw\n"}), team.tip()
    refusal = idea.land(5, expect=idea.call("diff")["change_id"])
    assert (refusal["reason_code"], refusal["files"], team.tip()) == ("change_differs", ["a"], before)
    assert "One of your git hooks changed a." in refusal["message"]
    idea.land(expect=refusal["change_id"])
    assert (lab.repo / "a").read_text() == "formatted\n"


def test_each_hook_runs_when_git_would_run_it(team, lab):
    names = ("post-checkout", "pre-commit", "commit-msg", "post-commit", "pre-merge-commit", "post-merge")
    for name in names:
        write_hook(lab, f".git/hooks/{name}", f"#!/bin/sh\necho {name} >> {lab.dir}/ran\n")

    def take_log():
        ran = (lab.dir / "ran").read_text().split()
        (lab.dir / "ran").unlink()
        return ran

    idea = Idea(team, files={"a": ""})
    assert take_log() == ["post-checkout"]
    idea.land()
    assert take_log() == ["pre-commit", "commit-msg", "post-commit", "post-merge"]
    team.commit({"theirs": ""}), idea.commit({"b": ""}), take_log()
    idea.call("sync")
    assert take_log() == ["pre-merge-commit", "commit-msg", "post-merge"]
    write_hook(lab, ".git/hooks/pre-merge-commit", "#!/bin/sh\necho No merges; exit 1\n")
    assert idea.land(5, strategy="merge")["output"] == "No merges\n"


@pytest.mark.parametrize("strategy", ["rebase", "merge"])
def test_what_lands_or_is_pushed_is_signed_though_main_has_moved(team, lab, origin, strategy):
    lab.run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", lab.dir / "key")
    for name, value in {"gpg.format": "ssh", "user.signingKey": lab.dir / "key", "commit.gpgsign": "true"}.items():
        lab.git("config", name, value)

    def list_signed(revisions):
        return ["gpgsig" in lab.git("cat-file", "commit", each) for each in lab.git("rev-list", revisions).split()]

    team.commit({"unpushed": ""})
    idea = Idea(team).commit({"a": ""})
    assert list_signed(f"origin/main..{idea.call('push')['commit']}") == [True]
    before = team.commit({"moved": ""})
    idea.write({"b": ""}).land(strategy=strategy)
    assert list_signed(f"{before}..main") == [True] * (2 + (strategy == "merge"))
    lab.git("config", "user.signingKey", lab.dir / "missing")
    before = team.tip()
    assert idea.write({"c": ""}).land(None)["status"] == "blocked" and team.tip() == before
    lab.configure("[workspace]\nsign = false")
    idea.land()
    assert list_signed(f"{before}..main") == [False]


def test_a_file_that_a_hook_only_reads_is_no_setting_and_a_formatter_is_no_failure(team, lab):
    team.commit({"src/app.py": "old\n"})
    write_hook(lab, ".git/hooks/pre-commit", "#!/bin/sh\ngrep tidy src/app.py || { echo tidy > src/app.py; exit 1; }\n")
    idea = Idea(team, files={"src/app.py": "messy\n"})
    assert "A hook changed src/app.py" in idea.land(5)["message"]
    assert idea.call("return", 5)["reason_code"] == "nothing_to_return" and idea.land()["files"] == ["src/app.py"]


@pytest.mark.parametrize("strategy", ["rebase", "merge"])
def test_what_lands_after_a_sync_has_a_subject_that_your_hook_accepts(team, lab, strategy):
    write_hook(lab, ".git/hooks/commit-msg", "#!/bin/sh\nhead -1 $1 | grep -qE '^(feat:|Merge branch )'\n")
    idea = Idea(team).commit({"a": ""}, "feat: a\n\nWhy.")
    team.commit({"theirs": ""}, "feat: theirs"), idea.call("sync")
    idea.land(strategy=strategy)
    expected = "feat: a\n\nWhy." if strategy == "rebase" else "Merge branch 'rostra/idea'"
    assert lab.git("log", "-1", "--format=%B") == expected
