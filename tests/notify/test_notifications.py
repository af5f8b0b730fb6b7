import os
import signal

import pytest

from rostra.engine.context import Context
from rostra.engine.store.events import EVENTS
from tests.drive.plans import restart_supervisor
from tests.lab.fleet import call, free, hand, reach
from tests.lab.lab import until
from tests.lab.standin import use_standin

pytestmark = pytest.mark.slow
LOG = """printf '%s|%s|%s\\n' "$ROSTRA_NOTIFY_KIND" "$ROSTRA_NOTIFY_MEMBER" "$ROSTRA_NOTIFY_TEXT" >> "$LAB_DIR/told" """


def listen(lab, more="", command=LOG):
    use_standin(lab)
    lab.configure(f"[notify]\ncommand = '''{command}'''\n{more}")


def told(lab):
    path = lab.dir / "told"
    return [tuple(line.split("|")) for line in path.read_text().splitlines()] if path.exists() else []


def kinds(lab, name):
    return [kind for kind, member, _ in told(lab) if member == name]


def ask(name, **options):
    call("member create", name=name, coding_agent="standin", **options)
    free(name)
    hand(name, "LAB:ask=true")
    return reach(name, state="waiting")


def barrier(lab, name):
    """A new cause: once it has been told, so has everything before it."""
    ask(name)
    until(lambda: kinds(lab, name) == ["waiting"], lambda: told(lab))


def attach(lab, pane):
    """A real client in a pane of its own, so that what a person would see can be captured."""
    session = lab.tmux("display", "-p", "-t", pane, "#{session_id}")
    lab.tmux("select-window", "-t", pane)
    outer = lab.pane("env", "-u", "TMUX", "tmux", "-u", "attach", "-t", session, size=(160, 30))
    # tmux 3.2 gives a new session 80 columns, whatever is asked.
    lab.tmux("resize-window", "-t", outer, "-x", "160", "-y", "30")
    until(lambda: lab.tmux("list-clients"))
    return outer


@pytest.mark.agents
def test_a_real_dialog_that_stays_is_told_once_even_across_a_restart(lab):
    listen(lab)
    call("member create", name="asker", permissions="interactive", prompt="LAB:ask=touch made")
    reach("asker", state="waiting")
    until(lambda: told(lab))
    restart_supervisor()
    barrier(lab, "later")
    assert told(lab)[:-1] == [("waiting", "asker", "asker waits for your answer (repo)")]


def test_each_new_cause_is_told_but_a_moment_of_doubt_is_none(lab):
    listen(lab)
    member = ask("one")
    until(lambda: told(lab))
    with Context() as ctx:
        pid = ctx.store.value("SELECT pid FROM members")
        ctx.store.change("UPDATE members SET state = 'unknown', looked_at = 0")
    until(lambda: reach("one", state="waiting")["state_since"] != member["state_since"])
    barrier(lab, "later")
    assert kinds(lab, "one") == ["waiting"]

    lab.keys(member["pane_id"], "2")
    until(lambda: kinds(lab, "one") == ["waiting", "finished"], lambda: told(lab))
    hand("one", "LAB:ask=true")
    until(lambda: kinds(lab, "one") == ["waiting", "finished", "waiting"], lambda: told(lab))
    call("member stop", target="later")
    os.kill(pid, signal.SIGKILL)
    until(lambda: kinds(lab, "one")[-1] == "died", lambda: told(lab))
    assert kinds(lab, "later") == ["waiting"]


def test_clients_get_a_bell_and_the_words_as_text_but_not_for_the_pane_in_view(lab, monkeypatch):
    listen(lab)
    desktop = lab.write(lab.dir / "bin/notify-send", '#!/bin/sh\nprintf "%s\\n" "$@" >> "$LAB_DIR/desktop"\n')
    desktop.chmod(0o755)
    monkeypatch.setenv("PATH", f"{desktop.parent}:{lab.env['PATH']}")
    call("member create", name="seen", coding_agent="standin")
    outer = attach(lab, free("seen")["pane_id"])
    lab.tmux("pipe-pane", "-t", outer, f"cat > {lab.dir}/terminal")
    free("seen")
    hand("seen", "LAB:ask=true")
    reach("seen", state="waiting")

    odd = "a#{pane_id}#[fg=red]%Y#(touch ran)$(touch ran);"
    (lab.dir / odd).mkdir()
    ask("away", dir=str(lab.dir / odd))
    text = f"away waits for your answer ({odd})"
    lab.see(outer, f"rostra: {text}")
    until(lambda: told(lab))
    assert told(lab) == [("waiting", "away", text)]
    assert (lab.dir / "desktop").read_text().splitlines() == ["--app-name=Rostra", "--", text]
    assert (lab.dir / "terminal").read_bytes().count(b"\a") == 1
    assert not list(lab.dir.rglob("ran"))

    lab.tmux("kill-pane", "-t", outer)
    barrier(lab, "later")
    assert kinds(lab, "seen") == []


def test_a_command_that_hangs_is_ended_and_occasions_can_be_chosen(lab):
    listen(lab, 'timeout_seconds = 1\non = ["waiting"]', f"{LOG}; sleep 600")
    lab.keys(ask("one")["pane_id"], "2")
    reach("one", state="idle", unseen=True)
    barrier(lab, "later")
    assert "finished" not in kinds(lab, "one")
    with Context() as ctx:
        failure = until(lambda: EVENTS.first(ctx.store, "kind = 'notify.failed'"))
    assert failure.data == {"channel": "command", "why": "The [notify] command timed out."}
