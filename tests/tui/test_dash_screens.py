"""Snapshots of the dash and its dialogs."""

import pytest

from rostra.engine.dispatch import catalog
from rostra.tui import theme_files
from rostra.tui.pane import PANES, PaneEntry
from tests.tui import scenes
from tests.tui.harness import SMALL, Fixed, board, dry_run, receipt

LOCKED = "The store store.db is held by another program. Close that, or try again."


@pytest.fixture(autouse=True)
def other_panes(monkeypatch):
    """By name alone, so that nothing of theirs changes these pictures."""
    for name in ("map", "brain"):
        monkeypatch.setitem(PANES, name, PaneEntry(""))


def empty(missing):
    return Fixed(scenes.answers(board()) | {"dash programs": board(missing=missing)})


def failing():
    shown = scenes.fleet(host_error="ssh gave no answer within 10 seconds.")
    hung = receipt("tmux did not answer within 10 seconds.", 7)
    return Fixed(scenes.answers(shown) | {"member capture": hung, "receipts": receipt(LOCKED, 7)})


def lost():
    members = [scenes.member(name, "lost", reason="its tmux server is gone") for name in ("api", "billing")]
    rows = [{"name": each.name, "backend": "claude", "outcome": "planned", "message": ""} for each in members]
    resume = dry_run("resume 2 of 2 lost members", members=rows)
    shown = board(members=members, cut_off=[each.id for each in members])
    return Fixed(scenes.answers(shown) | {"member capture": receipt("", 5, reason_code="no_pane"), "resume": resume})


def refusing(verb, message):
    return lambda: scenes.full(**{verb: receipt(message, 5)})


def creating():
    argv = ["claude", "--permission-mode", "dontAsk", "--name", "api"]
    plan = dry_run("start claude as api in /src/shop", backend="claude", argv=argv, permissions="workspace-write")
    return scenes.full(**{"member create": plan})


def starting():
    names = {"files": ["src/cli/help.py", "docs/help.md", "tests/test_help.py"], "branches": ["main", "origin/main"]}
    known = {"projects": ["/src/shop", "/src/blog"], "project": "/src/shop", "presets": {"deep": "codex"}}
    choices = receipt(is_repository=True, **names, **known)
    return scenes.full(**{"member create": scenes.START, "member choices": choices})


def landing():
    what = 'commit 2 files as "Rotate the keys", run `validate` on the combined result, land 2 files on main, '
    plan = dry_run(what + "stop billing, then remove the worktree", commit_message="Rotate the keys")
    return scenes.full(**{"workspace integrate": plan})


def racing():
    entries = [
        {"rank": rank, "name": f"keys-{backend}", "backend": backend, "model": None, "state": "idle", "check": check}
        | {"added": 5, "removed": 1, "worktree": f"/w/keys-{backend}"}
        for rank, (backend, check) in enumerate((("codex", "passed"), ("claude", "failed"), ("opencode", None)), 1)
    ]
    shown = board(worktrees=[scenes.worktree(each["name"], 5, 1, race="keys") for each in entries])
    return Fixed(scenes.answers(shown) | {"race show": receipt(prompt="Rotate the keys.", entries=entries)})


SCENES = {
    "empty": (lambda: empty({}),),
    "no_agent": (
        lambda: empty({"claude": "npm install -g @anthropic-ai/claude-code", "codex": "npm install -g @openai/codex"}),
    ),
    "full": (scenes.full,),
    "failing": (failing,),
    "resume_all": (lost, "R"),
    "summary": (scenes.full, "]"),
    "diff": (scenes.full, "]", "]", "tab", "j"),
    "review": (scenes.full, "d", "j", "c", "=Say why.", "enter", "/", "=current", "enter"),
    "inbox": (scenes.full, "["),
    "filter_and_marks": (scenes.full, "space", "space", "/", "=shop cl"),
    "composer": (scenes.full, "p", "=Run the tests.", "ctrl+j", "=Then commit."),
    "composer_refused": (refusing("handoff", "auth-api has 32 prompts waiting, which is the limit."), "p"),
    "answer": (scenes.full, "a"),
    "answer_refused": (refusing("member answer", "auth-api is busy. No dialog is open."), "a"),
    "form": (creating, ":", "=member create", "enter", "=api", "tab"),
    "form_incomplete": (scenes.full, "e", "enter"),
    "confirm": (creating, ":", "=member create", "enter", "=api", "enter"),
    "confirm_details": (creating, ":", "=member create", "enter", "=api", "enter", "tab"),
    "start": (starting, "n", "=Fix the help text of --color"),
    "start_options": (starting, "n", "=Fix the help text of --color", "tab", "tab"),
    "start_mention": (starting, "n", "=Fix @help", "down"),
    "history": (scenes.full, "H"),
    "land": (landing, "/", "=billing", "enter", "L"),
    "race": (racing, "C"),
    "confirm_dangerous": (scenes.full, "x"),
    "confirm_refused": (refusing("member interrupt", "billing is idle: there is no turn."), "w", "j", "i"),
    "palette": (scenes.full, ":", "=member re"),
    "palette_nothing": (scenes.full, ":", "=zzzz"),
    "help": (scenes.full, "?"),
    "receipt": (scenes.full, "shift+tab", "enter"),
    "mail": (scenes.full, "M"),
    "hostile": (scenes.hostile,),
}


@pytest.mark.parametrize("name", SCENES)
@pytest.mark.slow
def test_screen(snap, size, name, monkeypatch):
    # So that a new verb changes no picture.
    monkeypatch.setattr(catalog, "verb_names", lambda: ["handoff", "member create", "member rename", "member stop"])
    gateway, *steps = SCENES[name]
    snap(gateway(), *steps, size=size)


@pytest.mark.parametrize("name", theme_files.find_themes())
@pytest.mark.slow
def test_theme(snap, name):
    snap(scenes.full(), "]", "]", theme=name, size=(110, 20))


def test_no_color_keeps_states_and_selection_apart(snap, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    snap(scenes.full(), "space", size=SMALL)


@pytest.mark.parametrize(
    "name", ["full", "empty", "summary", "review", "composer", "answer", "confirm", "form", "help", "start", "race"]
)
@pytest.mark.slow
def test_40_columns(snap, name):
    gateway, *steps = SCENES[name]
    snap(gateway(), *steps, size=(40, 24))


def test_a_wide_terminal_shows_account_tokens_cpu_and_memory(snap):
    snap(scenes.full(), size=(250, 70))
