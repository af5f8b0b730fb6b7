"""From an idea to a landed change, with real keys and the real agents. `press` holds each step to its count of keys."""

from pathlib import Path

import pytest

from rostra.engine.context import Context
from rostra.engine.lifecycle import choices
from tests.conftest import each_agent
from tests.lab.fleet import call, free, reach
from tests.lab.lab import until
from tests.lab.standin import use_standin
from tests.tui.terminal import Terminal

KEYS = {"start": 2, "review": 1, "comment": 4, "land": 2, "discard": 2, "undo": 2}


def press(desk, step, *script):
    """Play a step: a key, `=text` to type, or `?text` to wait for."""
    for each in script:
        {"=": desk.type, "?": desk.see}[each[0]](each[1:]) if each[0] in "=?" else desk.keys(each)
    assert sum(each[0] not in "=?" for each in script) == KEYS[step]


@each_agent(long=["opencode"])
def test_the_loop_takes_no_more_keys_than_promised(lab, backend):
    lab.configure('[workspace]\nvalidate = "grep hello greeting.txt"')
    # The user's own settings let each agent run commands, and this one was used last.
    lab.write(lab.home / ".claude/settings.json", '{"permissions": {"allow": ["Bash"]}}')
    codex = lab.home / ".codex/config.toml"
    codex.write_text('approval_policy = "never"\nsandbox_mode = "danger-full-access"\n' + codex.read_text())
    with Context() as ctx:
        ctx.begin_executing()
        last = {"model": None, "permissions": "workspace-write", "worktree": False, "account": None}
        choices.remember_choice(ctx, str(lab.repo), coding_agent=backend, **last)
    lab.model.direct = lambda turn: (
        "LAB:run=printf 'helo\\n' > greeting.txt\nLAB:say=Wrote it." if "Greet people" in turn.prompts[-1] else None
    )
    desk = Terminal(lab, "rostra", size=(140, 40))
    desk.see("No agents yet")

    press(
        desk, "start", "n", "=Greet people", f"?{backend} · your own permissions · new worktree greet-people", "Enter"
    )
    desk.see("Started greet-people", 180)
    member = reach("greet-people", unseen=True)
    greeting = Path(member["cwd"], "greeting.txt")
    assert (member["permissions"], member["branch"]) == ("own", "rostra/greet-people")
    until(lambda: any(line.startswith("│   Wrote it.") for line in desk.screen.split("\n")), lambda: desk.screen)
    desk.see("+1 -0")

    press(desk, "review", "d", "?+ helo")
    desk.keys("V")
    desk.see("b send back")
    desk.keys("b")
    log = lab.dir / "model.jsonl"
    until(lambda: "grep hello greeting.txt" in log.read_text(), lambda: desk.screen)
    free("greet-people")

    remark = "Spell it. LAB:run=printf 'hello\\n' > greeting.txt"
    press(desk, "comment", "c", f"={remark}", "Enter", "r", "?enter do it", "Enter")
    desk.see("+ hello")
    desk.see("• 1 changed since you read")
    assert "greeting.txt:1: Spell it." in log.read_text()
    free("greet-people")

    press(desk, "undo", "u", "?reviewed", "?enter do it", "Enter", "?+ helo")
    assert greeting.read_text() == "helo\n"
    free("greet-people")
    greeting.write_text("hello\n")
    desk.see("+ hello")

    press(desk, "land", "L", "?enter do it", "Enter", "?Landed 1 file")
    assert (lab.repo / "greeting.txt").read_text() == "hello\n" and not greeting.parent.exists()
    desk.see("No agents yet")

    press(desk, "start", "n", "=Second thoughts", "Enter")
    desk.see("Started second-thoughts", 180)
    folder = Path(reach("second-thoughts")["cwd"])
    desk.see("second-thoughts → main")
    press(desk, "discard", "X", "?y do it", "y", "?removed the worktree")
    assert not folder.exists() and reach("second-thoughts", state="exited")


@pytest.mark.slow
def test_the_popup_switches_the_client_and_the_sidebar_moves_beside_the_pane(lab):
    use_standin(lab)
    pane = call("member create", name="api", coding_agent="standin")["pane_id"]
    desk = Terminal(lab, "tmux -u new-session -s mine", size=(140, 40))
    client = until(lambda: lab.tmux("list-clients", "-F", "#{client_name}"))

    def shown():
        return lab.tmux("list-clients", "-F", "#{pane_id}").split()

    lab.tmux("bind", "g", "display-popup", "-E", "-w", "90%", "-h", "90%", "rostra dash --popup")
    desk.keys("C-b", "g")
    desk.see("enter attach")
    desk.keys("Enter")
    desk.lose("─ fleet ─")
    assert shown() == [pane]

    lab.tmux("switch-client", "-c", client, "-t", "mine")
    side = lab.tmux("split-window", "-t", "mine:", "-hbf", "-l", "40", "-PF", "#{pane_id}", "rostra dash --sidebar")
    desk.see("enter attach")
    desk.keys("Enter")
    layout = "#{pane_id} #{pane_width}"
    until(
        lambda: lab.tmux("list-panes", "-t", pane, "-F", layout).split() == [side, "40", pane, "99"],
        lambda: desk.screen,
    )
    assert shown() == [pane]
    desk.see("│stand-in")

    # It is left alone in the window of an agent that has gone, and moves on at its own width.
    other = call("member create", name="web", coding_agent="standin")["pane_id"]
    call("member stop", target="api")
    call("member delete", target="api")
    desk.see("▸○ web")
    desk.keys("Enter")
    until(lambda: lab.tmux("list-panes", "-t", other, "-F", layout).split() == [side, "40", other, "99"])
    assert shown() == [other]


@pytest.mark.slow
def test_own_tools_run_in_the_worktree_and_names_stay_text(lab):
    use_standin(lab)
    command = """printf '%s|' {{input}} "{{name}}" '{{branch}}' > note"""
    lab.configure(f"[commands.note]\nkey = 'L'\nask = 'Say'\ncommand = '''{command}'''")
    folder = Path(call("member create", name="api", coding_agent="standin", worktree=True)["worktree"])
    editor = lab.write(lab.dir / "editor", 'printf %s "$1" > edited')
    desk = Terminal(lab, f"EDITOR='sh {editor}' rostra")
    desk.see("api → main")
    desk.keys("L")
    desk.type(typed := "$(touch x) `touch x` \"; touch x; ' *")
    desk.keys("Enter")
    until(lambda: (folder / "note").exists() and (folder / "note").read_text() == f"{typed}|api|rostra/api|")
    assert not (folder / "x").exists()
    desk.see("─ fleet ─")
    desk.keys("d")
    desk.see("|rostra/api|")
    desk.keys("E")
    until(lambda: (folder / "edited").exists() and (folder / "edited").read_text() == str(folder / "note"))
    desk.see("c comment")
    desk.keys("o")
    desk.see("Leave the shell")
    desk.type("touch port-$ROSTRA_PORT; exit\n")
    until(lambda: list(folder.glob("port-[0-9]*")))
    desk.see("c comment")
