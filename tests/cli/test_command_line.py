import json
import os
import select
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from rostra.cli import command_line, help_text, output, reference, terminal_text
from rostra.cli.commands import Root
from rostra.engine.dispatch import catalog
from tests.config.calls import call
from tests.lab.standin import use_standin

REPOSITORY = Path(__file__).parents[2]


@pytest.fixture
def rostra(lab, either_way):
    """The exit code, stdout and stderr of a command."""

    def run(*words):
        done = lab.run("rostra", *words, check=False)
        return done.returncode, done.stdout, done.stderr

    return run


def test_help_is_grouped_and_has_arguments_and_examples(rostra):
    code, out, _ = rostra("--help")
    assert code == 0 and all(f"\n  {title}  " in out for title in help_text.SECTIONS)
    assert "\n  More  " not in out, "give each new command a place in help_text.SECTIONS"
    first_screen = "\n".join(out.splitlines()[:24])
    assert all(f"  {catalog.load(name).name}  " in first_screen for name in help_text.EVERY_DAY)
    assert "Examples:" in first_screen and "All commands" not in first_screen
    assert "relay" not in out
    out = rostra("help", "member", "create")[1]
    assert "NAME  The new member's name;" in out and "  rostra member create billing -x\n" in out
    assert "rostra member stop" in rostra("member")[2]


def test_a_wrong_word_gets_a_suggestion(rostra):
    for words, meant in {
        "actve": "`rostra active`",
        "member ls": "`rostra member list`",
        "member captur": "`rostra member capture`",
        "interrupt": "`rostra member interrupt`",
        "config-set": "`rostra config set`",
        "member attach": "`rostra attach`",
        "active --prob": "--probe",
    }.items():
        code, out, err = rostra(*words.split())
        assert (code, out) == (2, "") and "Did you mean" in err and meant in err
    code, out, err = rostra("handoff", "--json")
    assert (code, err, json.loads(out)["schema"]) == (2, "", "rostra.handoff.v1")


def test_a_dry_run_shows_the_argv_and_how_to_execute(lab, rostra):
    use_standin(lab)
    code, out, _ = rostra("member", "create", "ann", "--coding-agent", "standin")
    assert code == 0 and out.startswith("Nothing was done.") and out.endswith("with -x.\n")
    assert any(line.split()[:3] == ["argv", sys.executable, "-IS"] for line in out.splitlines())


def test_on_a_terminal_a_message_breaks_between_words_but_not_in_a_command(lab, capfd, monkeypatch):
    monkeypatch.setattr(terminal_text, "terminal_width", lambda _: 30)
    assert command_line.run(["actve"]) == 2
    assert capfd.readouterr().err.splitlines() == [
        "error: `actve` is not a",
        "command. Did you mean",
        "`rostra active`? See",
        "`rostra --help`.",
    ]


def test_the_schema_is_bare_even_while_the_config_is_invalid(lab, rostra):
    lab.configure("nonsense")
    for extra in ([], ["--json"]):
        schema = json.loads(rostra("config", "schema", *extra)[1])
        assert set(schema["properties"]) == {"archetype", "drive", "limits", "roles", "workspace"}
    assert "status" not in schema
    code, out, err = rostra("active")
    assert (code, out) == (3, "") and err.startswith(f"error: {lab.config_file}")


def test_the_reference_is_up_to_date():
    for path, page in reference.render_pages().items():
        assert (REPOSITORY / path).read_text() == page, "run `make reference`"
        assert all(f"### `rostra {name}" in page for name in catalog.verb_names())


def test_the_commands_in_the_skills_and_the_help_parse(lab):
    import shlex

    from rostra.engine import skills

    lab.write("task.md", "x")
    taught = [
        line for text in skills.read_shipped().values() for line in text.splitlines() if line.startswith("rostra ")
    ]
    assert taught
    for line in [*taught, *help_text.EXAMPLES[:-1]]:
        command, words = Root(), shlex.split(line)[1:]
        while words and hasattr(command, "list_commands") and words[0] in command.list_commands(None):
            command = command.get_command(None, words.pop(0))
        assert command.verb and not command.make_context(line, words, obj={}).args


@pytest.mark.slow
def test_a_closed_pipe_and_ctrl_c_are_quiet(lab, either_way):
    call("send", target="operator", message="hello")
    for end, code in ((lambda process: process.stdout.close(), 141), (lambda p: p.send_signal(signal.SIGINT), 130)):
        with subprocess.Popen(
            ["rostra", "inbox", "--follow", "--json"],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process:
            assert json.loads(process.stdout.readline())["messages"][0]["body"] == "hello"
            end(process)
            assert (process.wait(90), process.stderr.read()) == (code, b"")


@pytest.mark.slow
def test_output_suits_where_it_goes(lab, rostra):
    script = lab.write("red.sh", r"printf '\033[31mred\033[0m\n> '; read line")
    lab.configure(f"[backends.red]\ncommand = ['sh', '{script}']\nidle = '^> '")
    name = "漢字-" + "long" * 14
    call("member create", name=name, coding_agent="red")
    assert "\x1b" not in rostra("member", "capture", name)[1]
    assert "\x1b[31mred" in rostra("member", "capture", name, "--color")[1]
    piped = rostra("active")[1]
    assert name in piped and str(lab.repo) in piped and "\x1b" not in piped

    pane = lab.pane("sh", "-c", "rostra active; echo next; NO_COLOR=1 rostra active; echo end; cat", size=(70, 20))
    lab.see(pane, "end")
    colored, plain = lab.tmux("capture-pane", "-peJ", "-t", pane).split("next")
    assert "\x1b[1mNAME" in colored and "\x1b" not in plain and "漢字-long" in plain and "…" in plain
    assert [line.rstrip() for line in plain.splitlines()] == lab.screen(pane).split("next")[1].splitlines()


def test_a_closed_pipe_is_noticed_where_poll_ignores_a_descriptor_without_events(monkeypatch):
    """That is how `poll` works on macOS."""
    watch = select.poll()
    register = lambda file, events: events and watch.register(file, events)  # noqa: E731
    monkeypatch.setattr(select, "poll", lambda: SimpleNamespace(register=register, poll=watch.poll))
    reader, writer = os.pipe()
    with open(writer, "w") as pipe:
        monkeypatch.setattr(sys, "stdout", pipe)
        output.pause(0), os.close(reader)
        with pytest.raises(BrokenPipeError):
            output.pause(0)


def test_an_option_given_twice_is_an_error(lab):
    for words in (["--dir", "a", "--dir", "b"], ["--dir=a", "--dir=a"], ["--host", "a", "--host", "b"]):
        done = lab.run("rostra", "member", "create", *words, check=False)
        assert done.returncode == 2 and "was given 2 times" in done.stderr
