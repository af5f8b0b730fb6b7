"""Descriptions without any agent: their mistakes, their place among the backends, screens and records."""

import json
import os
import statistics
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rostra.engine import backends
from rostra.engine.backends import features, shipped
from rostra.engine.backends.described import rows, screens
from rostra.engine.backends.described.mistakes import find_mistakes
from rostra.engine.backends.values import Conversation, Launch
from rostra.engine.context import Context
from rostra.engine.drive import backend_choice
from rostra.engine.errors import Refused
from rostra.engine.lifecycle import launch
from rostra.engine.system.screen import Screen
from tests.lab.fleet import call

MINIMAL = '[backends.mine]\ncommand = ["mine"]\nidle = "> "\n'
RECORD = """[backends.mine.record]
home = ".mine"
files = "{id}.jsonl"
folder = "cwd"
prompt = { when = { type = "user" }, text = "text" }
answer = { when = { type = "model" }, text = "text" }
error = { when = { type = "error" } }
usage = { when = { type = "model" }, input = "in", output = "out" }
"""
RULE = "─" * 60


@pytest.mark.parametrize(
    ("more", "key"),
    [
        ("busy = '('", "busy"),
        ("editor.folded = '['", "editor.folded"),
        ("busy = 'Working|'", "busy"),
        ("editor.submit = ['ctrl+j']", "editor.submit"),
        ("editor.interrupt = ['Esc']", "editor.interrupt"),
        ("launch.session = ['--session {id}']", "launch.session"),
        ("launch.session = ['{id}', '--in', '{cwd}']", "launch.session"),
        ("permissions.kept = ['--deny=(']", "permissions.kept"),
        (RECORD.replace("{id}.jsonl", "{cwd}/{id}.jsonl"), "record.files"),
        (RECORD.replace("{id}.jsonl", "./{id}.jsonl"), "record.files"),
        (RECORD.replace('".mine"', '"$HOME/.mine"'), "record.home"),
        (RECORD.replace('"cwd"', '".cwd"'), "record.folder"),
        (RECORD.replace('"text"', '"parts[0].text"'), "record.prompt.text"),
        ("editor.top = 'x'", "editor.bottom"),
        ("editor.submit_delay = -1", "editor.submit_delay"),
        ("editor.answer = 'mouse'", "editor.answer"),
        ("launch.promt = []", "launch.promt"),
        ("launch.prompt = ['-i']", "launch.prompt"),
        ("launch.resume = ['-r', '{id}']", "record.files"),
        ("tools.args = ['--mcp']", "tools.args"),
        ("tools.file = '../settings.json'", "tools.file"),
        (RECORD.replace("{id}.jsonl", "all.jsonl"), "record.files"),
        (RECORD.replace("{id}.jsonl", "/var/{id}.jsonl"), "record.files"),
        (RECORD.replace("{id}", "{id8}"), "record.session"),
        (RECORD.replace('folder = "cwd"', ""), "record.folder"),
        (RECORD.replace('"user"', '"*"'), "record.prompt.when.type"),
        (RECORD.replace('type = "user"', 'message.role = "user"'), "record.prompt.when.message"),
        (RECORD + 'live = "{pid}.json"', "record.live_session"),
    ],
    ids=lambda text: "table" if "\n" in text else text,
)
@pytest.mark.slow
def test_a_wrong_description_names_the_key(lab, more, key):
    lab.configure(MINIMAL + more)
    for receipt in (call("config check", None), call("member create", None, name="a", coding_agent="mine")):
        assert (receipt["reason_code"], receipt["key"]) == ("invalid_config", f"backends.mine.{key}")


def test_a_part_of_a_shipped_description_is_not_enough_and_the_error_says_so(lab):
    lab.configure('[backends.gemini]\ncommand = ["gemini", "--sandbox"]')
    assert f"start from a copy of {shipped.locate('gemini')}" in call("config check", None)["message"]


def test_the_shipped_descriptions_are_small_valid_and_in_the_manual(lab):
    sizes = []
    for name in backends.SHIPPED:
        assert list(find_mistakes(shipped.load(name).settings)) == []
        files = Path(shipped.locate(name)).parent.glob(f"{name}.*")
        sizes.append(sum(len(file.read_text().splitlines()) for file in files))
        # A user may copy one into the config as it is.
        lab.configure(Path(shipped.locate(name)).read_text())
    lab.config_file.write_bytes(b"\xef\xbb\xbf" + lab.config_file.read_bytes().replace(b"\n", b"\r\n"))
    with Context() as ctx:
        assert ctx.config.backends == {name: shipped.load(name).settings for name in backends.SHIPPED}
    assert statistics.median(sizes) < 120
    page = (Path(__file__).parents[2] / features.PAGE).read_text()
    assert features.render_table() in page, "Run `make reference`."


def install_empty_programs(lab, monkeypatch, *names):
    for name in names:
        lab.write(lab.dir / "bin" / name, "#!/bin/sh\n").chmod(0o755)
    monkeypatch.setenv("PATH", f"{lab.dir / 'bin'}{os.pathsep}{os.environ['PATH']}")


def test_a_shipped_agent_is_offered_only_if_installed_or_listed_and_a_users_table_wins(lab, monkeypatch):
    install_empty_programs(lab, monkeypatch, "pi", "gemini")
    lab.configure('[backends.gemini]\ncommand = ["gemini", "--mine"]\nidle = "> "')
    assert {each["name"] for each in call("doctor")["checks"]} & set(backends.SHIPPED) == {"pi", "gemini"}
    with Context() as ctx:
        for listed, offered in (((), ["gemini"]), (("pi",), ["pi"])):
            assert [each.left.backend for each in backend_choice.list_candidates(ctx, listed, ctx.cwd)] == offered
    assert call("member create", name="a", coding_agent="gemini", execute=False)["argv"] == ["gemini", "--mine"]


def test_what_an_agent_cannot_do_is_refused_by_name(lab, monkeypatch):
    install_empty_programs(lab, monkeypatch, "pi", "gemini")
    assert call("member create", name="a", coding_agent="pi", execute=False)["enforced_by"].startswith("the kernel")
    assert call("auth usage", coding_agent="pi")["message"] == "Rostra cannot read the usage limits of pi."
    for name, profile in (("pi", "read-only"), ("pi", "interactive"), ("gemini", "read-only")):
        receipt = call("member create", 5, name="a", coding_agent=name, permissions=profile)
        assert receipt["reason_code"] == "permissions_unsupported" and name in receipt["message"]


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("qwen", ".qwen/settings.json"),
        ("gemini", ".geminiignore"),
        ("copilot", ".github/hooks/mine.json"),
        ("pi", ".pi/extensions/gate/index.ts"),
    ],
)
def test_a_worktree_without_the_projects_rules_is_refused(lab, name, file):
    lab.write(file, "strict")
    lab.git("worktree", "add", lab.dir / "tree")
    agent, launch = shipped.load(name), Launch(name="a", cwd=str(lab.dir / "tree"), env={}, folder="/private")
    for fault, text in (("lacks", "looser"), ("has another version of", "strict")):
        with pytest.raises(Refused, match=f"{fault} {lab.repo / file}") as caught:
            agent.add_user_rules(launch, agent.command(launch))
        assert caught.value.reason_code == "rules_missing"
        lab.write(lab.dir / "tree" / file, text)
    assert agent.add_user_rules(launch, agent.command(launch)).argv[0] == name


def test_gemini_trusts_a_worktree_only_as_far_as_its_main_checkout(lab):
    lab.git("worktree", "add", tree := lab.dir / "trees/a")
    launch = Launch(name="a", cwd=str(tree), env=lab.env, folder="/private", prompt="hello")
    for levels, inherits, has_id in (
        ({}, False, False),
        ({lab.repo: "TRUST_FOLDER"}, True, True),
        ({lab.dir: "TRUST_FOLDER", lab.repo: "DO_NOT_TRUST"}, False, True),
        ({lab.repo: "DO_NOT_TRUST"}, False, False),
        ({lab.repo: "TRUST_FOLDER", tree.parent: "DO_NOT_TRUST"}, False, True),
    ):
        lab.write(lab.home / ".gemini/trustedFolders.json", json.dumps({str(at): levels[at] for at in levels}))
        command = shipped.load("gemini").command(launch)
        assert (bool(command.env), bool(command.session_id)) == (inherits, has_id), levels


@pytest.mark.parametrize(
    ("name", "line", "kept"),
    [
        ("copilot", "--yolo --deny-tool a b --deny-url=c -i hi", ["--deny-tool=a", "--deny-tool=b", "--deny-url=c"]),
        ("gemini", "--approval-mode plan hello -s", ["--approval-mode=plan", "-s"]),
        ("qwen", "--approval-mode=yolo --openai-api-key secret -- --sandbox", []),
    ],
)
def test_only_restricting_options_are_kept_for_a_resume(name, line, kept):
    assert shipped.load(name).read_start_limits([name, *line.split()], "/") == kept


def test_doctor_and_a_start_name_the_settings_that_limit_a_member(lab, monkeypatch):
    install_empty_programs(lab, monkeypatch, *backends.SHIPPED)
    monkeypatch.delenv("CI", raising=False)
    monkeypatch.setenv("COPILOT_ALLOW_ALL", "true")
    yolo = lab.write(lab.home / ".gemini/settings.json", '\ufeff{\r\n// Work\r\n"security": {"disableYoloMode": true}}')
    keys = lab.write(lab.home / ".pi/agent/keybindings.json", '{"tui.input.submit": []}')
    lab.write(lab.home / ".qwen/settings.json", '{"ui": {"accessibility": {"screenReader": true}}}')
    lab.write(".qwen/settings.json", '{"ui": {"accessibility": {"screenReader": false}}}')
    checks = call("doctor", None)["checks"]
    found = {each["name"]: each["message"] for each in checks if each["name"].partition("_")[0] in backends.SHIPPED}
    assert found.keys() - set(backends.SHIPPED) == {"gemini_disableyolomode", "copilot_allow_all", "pi_keys"}
    assert f"`security.disableYoloMode` in {yolo}" in found["gemini_disableyolomode"] and str(keys) in found["pi_keys"]
    assert call("member create", name="a", coding_agent="copilot", execute=False)["warnings"] == ["copilot_allow_all"]


def test_the_marks_of_an_outer_agent_are_dropped_and_its_settings_kept(lab, monkeypatch):
    lab.configure(MINIMAL + 'outer_marks = ["MINE_*"]')
    marks, kept = (
        ["GEMINI_CLI", "COPILOT_CLI", "PI_SESSION_ID", "QWEN_CODE", "MINE_X"],
        ["GEMINI_CLI_HOME", "PI_OFFLINE"],
    )
    for name in marks + kept:
        monkeypatch.setenv(name, "1")
    with Context() as ctx:
        assert [name for name in marks + kept if name in ctx.env] == kept


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("node /usr/bin/gemini", "gemini"),
        ("/opt/node --max-old-space-size=9 /usr/bin/gemini --model mcp", "gemini"),
        ("node /usr/bin/gemini -p hello", None),
        ("node /usr/bin/gemini mcp list", None),
        ("/x/copilot --session-id 1", "copilot"),
        ("copilot login", None),
        ("node /usr/bin/pi -- --help", "pi"),
        ("node --expose-gc /x/qwen-code/cli.js", "qwen"),
        ("vim gemini", None),
        ("man pi", None),
        ("pip install qwen", None),
    ],
)
def test_only_the_interactive_agent_is_recognised(line, name):
    process = SimpleNamespace(argv=line.split(), env={})
    assert [each for each in backends.SHIPPED if shipped.load(each).recognises(process)] == ([name] if name else [])


@pytest.mark.parametrize(
    ("lines", "cursor", "state", "editor"),
    [
        ([RULE, ">   Type your message or @path/to/file", RULE], (2, 1), "idle", "empty"),
        (["› 1. Yes, allow once", "  Enter to steer · x", RULE, ">", RULE], (2, 3), "idle", "empty"),
        ([RULE, "> Type your message or @path/to/file", RULE], (2, 1), "idle", "draft"),
        ([RULE, ">", RULE], (4, 1), "idle", "draft"),
        ([RULE, ">", "  below an empty line", RULE], (2, 1), "idle", "draft"),
        ([RULE, "!   Type your message or @path/to/file", RULE], (2, 1), "unknown", "unknown"),
        ([RULE, ">", RULE, "a menu"], (0, 3), "unknown", "unknown"),
        (["$"], (2, 0), "unknown", "unknown"),
        (["Allow?", "› 1. Yes", "  2. No", ""], (0, 3), "waiting", "unknown"),
    ],
)
def test_an_editor_is_empty_only_with_proof(lines, cursor, state, editor):
    screen = Screen(lines, cursor_x=cursor[0], cursor_y=cursor[1])
    reading = screens.read_state("qwen", shipped.load("qwen").settings, screen)
    assert (reading.state, reading.editor) == (state, editor)


def test_an_editor_holds_a_text_only_without_anything_else():
    settings = shipped.load("qwen").settings
    shown = {"> do it": True, "> do": False, "> oh do it": False, "> do it now": False}
    shown |= {"> [Pasted Content 5 chars]": True, "> my [Pasted Content 5 chars]": False}
    for line, held in shown.items():
        screen = Screen([RULE, line, RULE], cursor_x=len(line), cursor_y=1)
        assert screens.editor_holds(settings, screen, "do it") == held, line


def test_a_text_in_several_pastes_is_held_only_once_each_shows():
    settings, text = shipped.load("copilot").settings, "line\n" * 1999 + "short\nend"
    pieces = screens.split_paste(settings, text)
    assert "".join(pieces) == text and [piece[-1] for piece in pieces] == ["e", "r", "d"]
    first, second = "[Paste #1 - 1000 lines]", "[Paste #2 - 1001 lines]"
    shown = {f"{first}{second}t end": True, first: False, first + second: False, f"my {first}{second}t end": False}
    for line, held in shown.items():
        screen = Screen([RULE, f"❯ {line}", RULE], cursor_x=len(line), cursor_y=1)
        assert screens.editor_holds(settings, screen, text) == held, line


def test_a_record_proves_only_a_whole_new_prompt_and_survives_damage(lab):
    lab.configure(MINIMAL + RECORD)
    file = lab.write(lab.home / ".mine/s1.jsonl", "")

    def add(kind, **more):
        with file.open("a") as out:
            print(
                json.dumps({"type": kind, "cwd": str(lab.repo), "timestamp": time.time(), **more}), file=out, end="\r\n"
            )

    with Context() as ctx:
        records = ctx.backend("mine").records
    known = Conversation(home=str(file.parent), cwd=str(lab.repo), session_id="s1")
    unknown = Conversation(home=known.home, cwd=known.cwd)
    add("user", text="go on", timestamp=time.time() - 60)
    add("model", text="earlier", out=5, timestamp=time.time() - 60)
    marks = [(each, records.mark(each)) for each in (known, unknown)]

    def outcomes():
        one, other = ([turn.outcome for turn in records.turns(each, mark, "go on")] for each, mark in marks)
        assert one == other
        return one

    add("user", text="go on, please")
    add("model", text="no", out=7)
    file.write_text(file.read_text() + "\n{damaged\n[1]\n")
    assert outcomes() == []
    add("user", text="go on")
    assert outcomes() == ["submitted"]
    add("error")
    assert outcomes() == ["rejected"]
    add("model", text="a zebra at the second try", out=1)
    assert outcomes() == ["answered"]
    assert records.turns(Conversation(home=known.home, cwd="/elsewhere"), marks[1][1], "go on") == []
    assert records.usage(known, records.usage(known, None)).tokens == 13
    assert [each["session_id"] for each in call("search", words=["zebra"], wait=60)["hits"]] == ["s1"]


KEYS = st.sampled_from(["type", "message", "role", "content", "text", "data", "tokens", "input", "timestamp", "parts"])
WORDS = st.sampled_from(["user", "assistant", "gemini", "user.message", "2026-01-01T00:00:00Z", "0001-01-01"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
)


@given(st.dictionaries(KEYS, VALUES))
def test_a_row_of_any_shape_gives_text_and_counts_or_nothing(row):
    for name in backends.SHIPPED:
        record = backends.load_shipped(name).settings.record
        assert all(isinstance(entry.text, str) and entry.text for entry in rows.to_entries(row, record))
        found = rows.read_call(row, record)
        assert found is None or found.tokens.input >= 0


def test_an_agent_that_hides_its_flags_is_not_resumed_without_them_unasked(lab, monkeypatch):
    install_empty_programs(lab, monkeypatch, "pi")
    with Context() as ctx:
        ctx.begin_executing()
        found = {"permissions": None, "started": 1, "state": "exited"}
        launch.store_member(
            ctx, launch.new_member(ctx, name="a", backend="pi", cwd=ctx.cwd, project=ctx.project, **found)
        )
    assert call("resume", 5, target="a", blank=True, execute=False)["reason_code"] == "flags_unknown"
    call("resume", target="a", blank=True, permissions="own", execute=False)
