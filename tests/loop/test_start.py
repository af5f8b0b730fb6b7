import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rostra.engine.context import Context
from rostra.engine.lifecycle import choices
from rostra.engine.lifecycle.naming import derive_name
from rostra.engine.system.git import Git
from rostra.engine.system.text import keep_words
from tests.lab.fleet import call
from tests.lab.standin import use_standin
from tests.loop.ideas import cached, listed, start


def create(code=0, **options):
    return call("member create", code, **{"coding_agent": "standin"} | options)


@pytest.mark.parametrize(
    ("prompt", "name"),
    [
        ("Fix the help text of --color", "fix-help-text"),
        ("\ufeff# Please add a user's avatar\r\n\r\nMore.", "add-user-avatar"),
        ("Исправь текст справки для --color", "исправь-текст-справки"),
        ("U\u0308bersetze die Hilfe", "übersetze-die-hilfe"),
        ("修复帮助文本，然后运行测试", "修复帮助文本-然后运行测试"),
        ("See https://example.invalid/a/b and retry", "see-retry"),
        ("Internationalisation characterisation tests", "internationalisation"),
        ("🎉 ?!", ""),
        ("❤️ İstanbul के लिए", "istanbul-के-लिए"),
    ],
)
def test_a_name_comes_from_the_prompt(prompt, name):
    assert derive_name(prompt) == name


@given(st.text())
def test_any_prompt_gives_a_valid_name_or_none(prompt):
    if name := derive_name(prompt):
        assert len(name) <= 28 and re.fullmatch(r"\w[^\s/.]*", name) and keep_words(name, "-") == name.rstrip("-")


def test_the_name_and_branch_come_from_the_prompt_and_the_choices_are_remembered(lab):
    use_standin(lab)
    assert call("member choices")["last"] is None
    first = create(prompt="Почини справку", worktree=True)
    assert (first["name"], first["branch"], first["base"]) == ("почини-справку", "rostra/почини-справку", "main")
    lab.configure('[workspace]\nbranch_prefix = "me/"')
    second = create(prompt="Почини справку", worktree=True, execute=False)
    assert (second["name"], second["branch"]) == ("почини-справку-2", "me/почини-справку-2")
    assert [create(prompt=text, execute=False)["name"] for text in (None, "?", "Operator", "MB sizes")] == [
        *("standin", "standin", "operator-2", "mb_sizes")
    ]
    plain = create(name="plain", execute=False)
    assert (plain["worktree"], plain["permissions"]) == (None, "workspace-write")
    last = call("member choices")["last"]
    assert (last["coding_agent"], last["worktree"]) == ("standin", True)
    with Context() as ctx:
        ctx.begin_executing()
        used = {"permissions": "own", "worktree": True, "account": None}
        for model in ("small", "large", "small"):
            choices.remember_choice(ctx, str(lab.repo), coding_agent="codex", model=model, **used)
    assert call("member choices")["models"] == {"codex": ["small", "large"]}
    assert call("member choices", dir=str(lab.make_repo(lab.dir / "other")))["last"] is None


@pytest.mark.slow
def test_an_existing_branch_is_used_and_never_deleted(lab):
    use_standin(lab)
    far = lab.dir / "far"
    lab.git("clone", "-q", lab.repo, far)
    lab.run("sh", "-c", "git switch -qc fix/login && echo 1 > a && git add a && git commit -qm A", cwd=far)
    lab.git("remote", "add", "origin", far)
    lab.git("fetch", "-q")
    lab.git("branch", "mine")
    remote = create(branch="fix/login")
    assert (remote["name"], remote["branch"]) == ("login", "fix/login")
    assert lab.git("rev-parse", "--abbrev-ref", "fix/login@{upstream}") == "origin/fix/login"
    assert (listed("login")["added"], listed("login")["target"]) == (1, "main")
    assert create(name="local", branch="mine")["branch"] == "mine"
    call("workspace discard", target="local")
    assert lab.git("branch", "--list", "mine")
    assert (start("based", base="origin/fix/login") / "a").exists()
    assert listed("based")["target"] == "fix/login"


def test_the_dry_run_says_what_a_new_worktree_will_lack(lab):
    use_standin(lab)
    lab.write("rostra.toml", '[workspace]\nsetup = "true"')
    plan = create(worktree=True, execute=False)
    assert "uncommitted changes to rostra.toml." in plan["message"] and plan["warnings"] == ["workspace_untrusted"]


def test_a_worktree_whose_setup_failed_says_so_and_a_dry_run_names_the_next_folder(lab):
    use_standin(lab)
    lab.configure(f'[workspace]\nsetup = "test -e {lab.dir}/mended"')
    assert create(5, name="idea", worktree=True)["reason_code"] == "setup_failed"
    cached("idea", setup="failed")
    call("workspace discard", target="idea")
    lab.write(lab.dir / "mended", "")
    planned = create(name="idea", worktree=True, execute=False)["worktree"]
    assert create(name="idea", worktree=True)["worktree"] == planned


def test_bad_input_leaves_nothing_behind(lab):
    use_standin(lab)
    for options, code, reason in (
        ({"branch": "main"}, 5, "branch_checked_out"),
        ({"branch": "nope"}, 4, "branch_missing"),
        ({"branch": ""}, 4, "branch_missing"),
        ({"base": "nope"}, 4, "base_missing"),
        ({"base": "--all"}, 4, "base_missing"),
        ({"base": "main", "dir": str(lab.home)}, 5, "not_a_repository"),
        ({"name": "", "worktree": True}, 2, "invalid_name"),
    ):
        assert create(code, **options)["reason_code"] == reason
    lab.configure('[workspace]\nbranch_prefix = "a b/"')
    assert create(2, worktree=True)["reason_code"] == "invalid_branch_prefix"
    assert call("active")["members"] == call("workspace list")["worktrees"] == []
    assert len(lab.git("for-each-ref").splitlines()) == len(lab.git("worktree", "list").splitlines()) == 1


@pytest.mark.slow
def test_the_cached_list_has_the_same_rows_and_runs_no_git(lab, monkeypatch):
    use_standin(lab)
    lab.configure('[workspace]\nvalidate = "true"')
    one, two = start("one"), start("two")
    call("member stop", target="two")
    call("member delete", target="two")
    lab.write(one / "README.md", "one\n")
    lab.write(two / "README.md", "two\nmore\n")
    call("workspace check", target="two")
    cached("two", added=2, removed=1, uncommitted=True, check="passed", conflicts=["README.md"], member=None)
    cached("one", added=1, conflicts_with=["two"])
    live = call("workspace list")["worktrees"]
    monkeypatch.setattr(Git, "_start", None)
    assert call("workspace list", cached=True)["worktrees"] == live
