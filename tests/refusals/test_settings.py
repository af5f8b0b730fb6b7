"""Config files, themes and the machine's programs."""

import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from rostra.engine import limits
from rostra.engine.config import edit
from rostra.engine.context import Context
from rostra.engine.history import index
from rostra.engine.notify import causes, channels
from rostra.engine.system import desktop, programs, tmux, user_service
from rostra.tui import theme_files
from tests.lab.fleet import call
from tests.refusals.asserting import raises, refuse

pytestmark = pytest.mark.usefixtures("unsupervised")


def test_a_config_that_cannot_be_changed_stays_as_it_is(lab, monkeypatch):
    lab.configure("[limits]\nconcurrent = 3")
    before, change = lab.config_file.read_text(), {"key": "limits.concurrent", "value": "4"}
    refuse("invalid_key", "is no key", "config set", key="limits..concurrent", value="4")
    with monkeypatch.context() as patch:
        # The tests may run as root, who can write any file.
        patch.setattr(os, "access", lambda path, mode: False)
        refuse("file_read_only", str(lab.config_file), "config set", **change)
    with monkeypatch.context() as patch:
        patch.setattr(edit, "_set_in_place", lambda text, key, value: "")
        patch.setattr(edit, "_set_as_dotted_key", lambda text, key, value: text)
        refuse("edit_unsafe", "limits.concurrent", "config set", **change)
    assert lab.config_file.read_text() == before
    lab.configure("#" * limits.CONFIG_BYTES)
    refuse("config_too_large", "1 MiB", "config set", **change)


def test_a_folder_in_the_locks_place_stays(lab):
    kept = lab.write("rostra.lock/notes", "mine")
    refuse("file_in_the_way", "is a folder", "config lock")
    assert kept.read_text() == "mine"


def test_a_run_with_wrong_options_does_not_open(lab):
    refuse("unknown_archetype", "nonsense", "run start", archetype="nonsense")
    refuse("unknown_role", "no role `cook`", "run start", without_role=["cook"])
    refuse("override_out_of_bounds", "config set limits.concurrent 999", "run start", limit=["concurrent=999"])
    refuse("no_draft", "No drafted plan", "run start", approve=True)
    assert call("run list")["runs"] == []
    call("run start")
    refuse("policy_frozen", "run reload", "run start", limit=["concurrent=1"])


def test_what_is_not_there_is_named(lab):
    refuse("host_not_found", "no host `box`", "host remove", name="box")
    refuse("item_not_found", "no prompt `it-1`", "inbox cancel", id="it-1")
    refuse("race_not_found", "no race `sprint`", "race show", name="sprint")
    refuse("no_previous_account", "auth list", "auth use", previous=True, coding_agent="claude")
    refuse("skills_unsupported", "gemini", "skills install", coding_agent="gemini")
    refuse("preset_not_found", "[presets.deep]", "member create", preset="deep")
    refuse("empty_message", "empty", "send", target="operator", message=" ")
    refuse("invalid_text", "NUL", "send", target="operator", message="a\0b")
    refuse("invalid_text", "UTF-8", "send", target="operator", message="a\udcffb")


def test_a_wrong_theme(lab):
    with raises("unknown_theme", "There are: "):
        theme_files.load_theme("dusk")
    lab.write(lab.config_file.with_name("themes") / "dusk.toml", '[colors]\nacent = "red"')
    with raises("invalid_theme", "no `acent`"):
        theme_files.load_theme("dusk")


def test_a_program_that_is_missing_silent_or_fails(lab, monkeypatch):
    with raises("no_answer", "`sleep 60` did not answer"):
        programs.ask_program(["sleep", "60"], lab.env, "/", 0.05)
    with raises("no_clipboard", ""):
        desktop.read_clipboard_image({"DISPLAY": ":none", "PATH": str(lab.tmp)})
    with raises("service_failed", "no bus"):
        user_service._run(lab.env, "sh", "-c", "echo no bus >&2; exit 1")
    with Context() as ctx, raises("notify_failed", "no network"):
        cause = causes.Cause("waiting", "mb-1", 0, "Look", str(lab.repo))
        channels._run_notify_command(ctx, "echo no network; exit 1", cause)
    monkeypatch.setenv("PATH", str(lab.tmp))
    with raises("tmux_missing", "apt install tmux"):
        tmux.Tmux(str(lab.tmp / "socket")).run(["list-panes"])


def test_a_command_that_tmux_refuses(lab):
    lab.pane()
    with Context() as ctx, raises("tmux_failed", "%99"):
        ctx.tmux().run(["select-pane", "-t", "%99"])


def test_a_lock_that_stays_taken(lab):
    def take():
        with Context() as ctx, raises("still_in_progress", "working on ada"), ctx.locks.hold("a", 0.05, "ada"):
            pass

    with Context() as ctx, ctx.locks.hold("a"), ThreadPoolExecutor() as pool:
        pool.submit(take).result()


def test_an_index_that_is_damaged_is_built_anew(lab):
    call("search", words=["any"])
    with Context() as ctx:
        with index.open_index(ctx) as opened:
            page = opened.value("SELECT rootpage FROM sqlite_master WHERE name = 'conversations'")
        with closing(sqlite3.connect(ctx.path(index.FILE))) as db:
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            (size,) = db.execute("PRAGMA page_size").fetchone()
        with open(ctx.path(index.FILE), "r+b") as file:
            file.seek((page - 1) * size), file.write(b"\xff" * size)
        with raises("index_damaged", "it is rebuilt"), index.open_index(ctx) as opened:
            opened.rows("SELECT * FROM conversations")
    assert call("search", words=["any"])["hits"] == []
