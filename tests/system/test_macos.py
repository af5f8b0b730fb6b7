"""What macOS and its psutil are documented to do, imitated."""

import os
import shutil
from types import SimpleNamespace

import psutil
import pytest

from rostra.engine.backends.claude import logins
from rostra.engine.context import Context
from rostra.engine.fleet import account_registry
from rostra.engine.system import desktop, files, process_stats, processes
from tests.backends.claude.logins import NO_TOKEN, make_login
from tests.lab.fleet import arrives, call, hand, reach
from tests.lab.standin import use_standin

DARWIN = SimpleNamespace(platform="darwin")


def test_a_process_is_still_found_after_the_boot_time_has_moved(monkeypatch):
    started, real = processes.Process(os.getpid()).started, psutil._psplatform.Process.create_time

    def shifted(self, monotonic=False):
        return real(self, monotonic) + (0 if monotonic else 1)

    monkeypatch.setattr(psutil._psplatform.Process, "create_time", shifted)
    assert processes.find(os.getpid(), started)


@pytest.mark.parametrize(
    ("method", "error"), [("cmdline", SystemError), ("environ", SystemError), ("open_files", RuntimeError)]
)
def test_a_process_that_cannot_be_read_is_passed_over(lab, monkeypatch, method, error):
    def fail(self):
        raise error("sysctl failed")

    use_standin(lab)
    lab.pane("sleep", "600")
    with monkeypatch.context() as patch:
        patch.setattr(psutil.Process, method, fail)
        assert call("active")["members"] == []
        assert processes.pids_with_file_open("/absent", "") == processes.find_by_variable("ABSENT", "1") == []


def test_a_path_has_one_name_on_a_disk_that_ignores_case(tmp_path, monkeypatch):
    (folder := tmp_path.resolve() / "Code/Caf\u00e9").mkdir(parents=True)
    monkeypatch.setattr(files, "sys", DARWIN)
    with monkeypatch.context() as patch:
        patch.setattr(os.path, "exists", lambda path: not path.endswith("New"))
        resolved = files.resolve_path(f"{tmp_path}/code/CAFE\u0301/New")
    assert resolved == f"{folder}/New"


def test_an_account_keeps_its_label_when_its_home_is_typed_in_another_case(lab, monkeypatch):
    call("auth save", label="work", coding_agent="claude", home=make_login(lab, lab.dir / "Work"))
    with Context() as ctx, monkeypatch.context() as patch:
        patch.setattr(files, "sys", DARWIN)
        patch.setattr(os.path, "exists", lambda path: True)
        assert account_registry.label_of(ctx, "claude", f"{lab.dir}/wORK") == "work"


def test_ps_tells_which_process_has_the_terminal(lab, monkeypatch):
    """The flags are POSIX's, and macOS's manual lists both columns."""
    monkeypatch.setattr(process_stats, "sys", DARWIN)
    pane = lab.pane("bash", "-mc", "sleep 600 & echo $! > behind; sh -c 'echo $$ > ahead; echo up; exec sleep 600'; :")
    lab.see(pane, "up")
    pids = [int((lab.repo / name).read_text()) for name in ("ahead", "behind")]
    assert [processes.Process(pid).in_foreground() for pid in pids] == [True, False]


def test_a_notification_reaches_osascript_as_an_argument_and_not_as_script(lab, monkeypatch):
    lab.write(lab.dir / "bin/osascript", f'#!/bin/sh\nprintf "%s\\n" "$@" > {lab.dir}/words\n').chmod(0o755)
    monkeypatch.setattr(desktop, "sys", DARWIN)
    text = '-e "quoted" & more'
    desktop.notify(text, {"PATH": str(lab.dir / "bin")}, 60)
    *script, end_of_options, argument = (lab.dir / "words").read_text().splitlines()
    assert (end_of_options, argument) == ("--", text) and "quoted" not in "".join(script)


@pytest.mark.agents
def test_a_keychain_login_is_found_under_the_spelling_that_was_saved(lab, monkeypatch):
    keychain = make_login(lab, lab.dir / "keychain", "from-keychain")
    for name in ("real", "empty"):
        os.unlink(f"{make_login(lab, lab.dir / name)}/.credentials.json")
    (lab.dir / "link").symlink_to(lab.dir / "real")
    spelling = f"{lab.dir}/link/"
    # The real Claude Code, which gets a login only for that exact value, as it does from the Keychain.
    unlock = f'[ "$CLAUDE_CONFIG_DIR" != {spelling} ] || export CLAUDE_SECURESTORAGE_CONFIG_DIR={keychain}'
    lab.write(lab.dir / "bin/claude", f'#!/bin/sh\n{unlock}\nexec {shutil.which("claude")} "$@"\n').chmod(0o755)
    monkeypatch.setenv("PATH", f"{lab.dir}/bin{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setattr(logins, "sys", DARWIN)
    for name, value in NO_TOKEN.items():
        monkeypatch.setenv(name, value)
    assert call("auth save", label="empty", home=str(lab.dir / "empty"))["logged_in"] is False
    assert call("auth save", label="work", home=spelling)["logged_in"] is True
    assert call("auth rotate", coding_agent="claude")["selected"] == "work"
    call("member create", name="ada")
    arrives(hand("ada", "Hello")["item_id"])
    assert (lab.model.requests("prompt")[-1]["login"], reach("ada")["account"]) == ("from-keychain", "work")
