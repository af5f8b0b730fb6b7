"""The operator's tmux server. Panes and sessions are always named by id, because names match by prefix."""

import os
import queue
import tempfile
import threading
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress

import libtmux
from msgspec import Struct

from rostra.engine.errors import Unavailable
from rostra.engine.system.screen import Screen

TIMEOUT_SECONDS = 10.0
SERVER = "#{pid}-#{start_time}"
_PANE = (
    f"P {SERVER} #{{pane_id}} #{{pane_pid}} #{{session_id}} #{{window_id}} #{{pane_dead}} #{{pane_in_mode}} "
    "#{pane_input_off} #{?pane_synchronized,1,0} #{window_activity} #{pane_tty} #{pane_title}"
)
_CLIENT = "C #{pane_id} #{client_activity} #{client_control_mode}"
EXITS_UNATTACHED = "tmux has `exit-unattached on`, so every member ends when no client is attached."
KEEP_SERVER = "Take that line out of your tmux.conf, and run `tmux set -s exit-unattached off`."
_EXITS = ["show-options", "-sv", "exit-unattached"]
_NO_SERVER = ("no server running", "No such file or directory", "Connection refused")


class Pane(Struct):
    id: str
    server: str
    """The server's instance. Pane ids start again with each server."""
    pid: int
    session_id: str
    window_id: str
    dead: bool
    in_mode: bool
    input_off: bool
    synchronized: bool
    activity: int
    """The second in which its window last had output."""
    tty: str
    title: str
    key_at: int | None = None
    """The second in which a client that shows this pane last had input; None if no client shows it."""


def quote(text: str) -> str:
    """Quote text as one word of a tmux script."""
    return "'" + text.replace("'", "'\\''").replace("\n", "'\"\\n\"'") + "'"


def escape_formats(text: str) -> str:
    """Escape text for a place where tmux expands formats."""
    return text.replace("#", "##")


class _TimedCommand(libtmux.common.tmux_cmd):
    """libtmux's command, with a time limit. A stopped server holds its pipes open, so a thread waits for them."""

    def __init__(self, *arguments: str) -> None:
        outcome = queue.SimpleQueue[Exception | None]()
        threading.Thread(target=self._run, args=(arguments, outcome), daemon=True).start()
        # In steps, so that a time in which this process was suspended counts as only one of them.
        for _ in range(10):
            with suppress(queue.Empty):
                error = outcome.get(timeout=TIMEOUT_SECONDS / 10)
                break
        else:
            if hasattr(self, "process"):
                self.process.kill()
            raise Unavailable("tmux_timeout", f"tmux did not answer within {TIMEOUT_SECONDS:.0f} seconds.")
        if isinstance(error, libtmux.exc.TmuxCommandNotFound):
            message = "tmux is not installed. Get it with `apt install tmux` or `brew install tmux`."
            raise Unavailable("tmux_missing", message)
        if error:
            raise Unavailable("tmux_failed", f"tmux could not be run: {error}")

    def _run(self, arguments: Sequence[str], outcome: "queue.SimpleQueue[Exception | None]") -> None:
        try:
            super().__init__(*arguments)
        except Exception as error:
            outcome.put(error)
        else:
            outcome.put(None)


class Tmux:
    def __init__(self, socket: str | None = None) -> None:
        """Use the server at `socket`, a path or a name. None means the server of `$TMUX`, else the default one."""
        self.socket = socket
        is_path = bool(socket and os.sep in socket)
        self.argv = ["tmux", *(["-S" if is_path else "-L", socket] if socket else [])]

    def _call(self, *arguments: str) -> tuple[list[str], str]:
        """Run tmux, and return its output lines and error text."""
        # Without -u and a UTF-8 locale, tmux prints `_` for all that is not ASCII.
        done = _TimedCommand(*self.argv[1:], "-u", *arguments)
        return done.stdout, " ".join(done.stderr) or (f"exit {done.returncode}" if done.returncode else "")

    def run(self, *commands: Sequence[str]) -> list[str]:
        """Run commands as one list, which no other client can come between, and return the lines printed."""
        lines, error = self._call(*_as_arguments(commands))
        if error:
            raise Unavailable("tmux_failed", f"tmux {commands[0][0]} failed: {error}")
        return lines

    def panes(self, near: str | None = None) -> dict[str, Pane]:
        """Return every pane by id. The result is empty only if no server runs; any other failure raises.

        With `near`, only the panes of that pane's window are listed, if it exists. That is faster among many.
        """
        commands = [["list-panes", *(["-t", near] if near else ["-a"]), "-F", _PANE], ["list-clients", "-F", _CLIENT]]
        lines, error = self._call(*_as_arguments(commands))
        if error and near:
            return self.panes()
        if any(sign in error for sign in _NO_SERVER) or error == "no current target":
            return {}
        if error:
            raise Unavailable("tmux_failed", f"tmux could not list its panes: {error}")
        panes: dict[str, Pane] = {}
        for line in lines:
            match line.split(" ", 12):
                case ["P", server, pane_id, pid, session, window, dead, mode, off, synced, activity, tty, title]:
                    flags = (dead != "0", mode != "0", off != "0", synced != "0")
                    panes[pane_id] = Pane(pane_id, server, int(pid), session, window, *flags, int(activity), tty, title)
                case ["C", pane_id, activity, "0"] if pane_id in panes:
                    panes[pane_id].key_at = max(int(activity), panes[pane_id].key_at or 0)
        return panes

    def screens(self, pane_ids: Iterable[str]) -> dict[str, Screen]:
        """Capture any number of panes in one call. A pane that is gone is left out."""
        mark = os.urandom(6).hex()
        facts = f"{mark} #{{pane_id}} #{{cursor_x}} #{{cursor_y}} #{{cursor_flag}} #{{pane_width}} #{{pane_title}}"
        script = "".join(f"capture-pane -ep -t {pane} ; display -p -t {pane} '{facts}'\n" for pane in pane_ids)
        if not script:
            return {}
        # A command list holds only about 16 KB and ends at the first error. A script has neither limit.
        with tempfile.NamedTemporaryFile("w", prefix="rostra-") as file:
            file.write(script)
            file.flush()
            lines, _ = self._call("source-file", file.name)
        screens, first = {}, 0
        for index, line in enumerate(lines):
            if line.startswith(mark):
                _, pane_id, x, y, visible, width, title = line.split(" ", 6)
                screens[pane_id] = Screen(
                    lines[first:index],
                    cursor_x=int(x),
                    cursor_y=int(y),
                    cursor_visible=visible == "1",
                    width=int(width),
                    title=title,
                )
                first = index + 1
        return screens

    def history(self, pane_id: str, lines: int) -> Screen:
        """Capture the screen with up to `lines` of scrollback above it, and wrapped lines joined."""
        return Screen(self.run(["capture-pane", "-epJ", "-S", f"-{lines}", "-t", pane_id]))

    def paste(
        self, pane: Pane, pieces: Sequence[str], quiet_since: float | None = None, between: Sequence[str] = ()
    ) -> bool:
        """Paste each piece as a bracketed paste, with the keys `between` after each but the last.

        Return False if the pane took none of them; see `_guarded`.
        """
        press = self._build_press(pane, between) if between and len(pieces) > 1 else []
        name = f"rostra-{os.urandom(6).hex()}"
        with tempfile.TemporaryDirectory(prefix="rostra-") as folder:
            pastes, loads = [], []
            for index, piece in enumerate(pieces):
                path = os.path.join(folder, str(index))
                with open(path, "w", encoding="utf-8", newline="") as file:
                    file.write(piece)
                loads.append(f"load-buffer -b {name}-{index} {quote(escape_formats(path))}")
                pastes += [*(press if index else ()), f"paste-buffer -dp -b {name}-{index} -t {pane.id}"]
            drops = [f"delete-buffer -b {name}-{index}" for index in range(len(pieces))]
            return self._guarded(pane, pastes, quiet_since, before=loads, otherwise=drops)

    def press(self, pane: Pane, keys: Sequence[str], quiet_since: float | None = None) -> bool:
        """Press keys, given by their tmux names. Return False if the pane took none of them; see `_guarded`."""
        return self._guarded(pane, self._build_press(pane, keys), quiet_since)

    def _build_press(self, pane: Pane, keys: Sequence[str]) -> list[str]:
        press = [f"send-keys -t {pane.id} -- {' '.join(map(quote, keys))}"]
        if pane.synchronized:
            # synchronize-panes would copy the keys to other panes. No one sees it off within one command list.
            own = self.run(["show-options", "-pqv", "-t", pane.id, "synchronize-panes"])
            restore = f"set -p -t {pane.id} synchronize-panes on" if own else f"set -pu -t {pane.id} synchronize-panes"
            press = [f"set -p -t {pane.id} synchronize-panes off", *press, restore]
        return press

    def _guarded(
        self,
        pane: Pane,
        act: list[str],
        quiet_since: float | None,
        before: Sequence[str] = (),
        otherwise: Sequence[str] = (),
    ) -> bool:
        """Act only if this is still the same live pane, in no tmux mode. The server checks and acts in one step.

        With `quiet_since`, no client that shows the pane may have had input in a second that began after that time.
        """
        state = f"{SERVER} #{{pane_pid}} #{{pane_dead}}#{{pane_in_mode}}#{{pane_input_off}}#{{?pane_synchronized,1,0}}"
        if quiet_since is not None:
            shows = f"#{{&&:#{{session_attached}},#{{==:#{{pane_id}},{pane.id}}}}}"
            # Input from the future means that the clock was set back.
            future = int(time.time() + TIMEOUT_SECONDS) + 1
            at = "#{session_activity}"
            recent = f"#{{&&:#{{e|>:{at},{int(quiet_since)}}},#{{e|<:{at},{future}}}}}"
            state += f"#{{S:#{{?#{{&&:{shows},{recent}}},key,}}}}"
        same = f"#{{==:{state},{pane.server} {pane.pid} 000{int(pane.synchronized)}}}"
        yes, no = " ; ".join([*act, "display -p done"]), " ; ".join([*otherwise, "display -p refused"])
        with tempfile.NamedTemporaryFile("w", prefix="rostra-", encoding="utf-8") as file:
            file.write(" ; ".join([*before, f"if -F -t {pane.id} '{same}' {{ {yes} }} {{ {no} }}\n"]))
            file.flush()
            lines, error = self._call("source-file", file.name)
        if lines[-1:] not in (["done"], ["refused"]):
            raise Unavailable("tmux_failed", f"tmux did not say whether it typed into {pane.id}: {error}")
        return lines[-1] == "done"

    def open_window(self, session: str, name: str, cwd: str, argv: Sequence[str], size: tuple[int, int]) -> str:
        """Run `argv` without a shell in a new window that takes no focus, and return its pane's id."""
        if self.socket and os.sep in self.socket:
            # Given a path, tmux does not make the socket's folder itself.
            os.makedirs(os.path.dirname(self.socket), mode=0o700, exist_ok=True)
        window = ["-d", "-P", "-F", "#{pane_id}", "-n", escape_formats(name), "-c", escape_formats(cwd), "--", *argv]
        existing = ["new-window", "-t", f"={session}:", *window]
        new = ["new-session", "-s", session, "-x", str(size[0]), "-y", str(size[1]), *window]
        # Another launch may make the session between our two tries.
        errors = []
        # In one list, or the user's `destroy-unattached` would end the session before it is exempt.
        keep = ["set-option", "-t", f"={session}:", "destroy-unattached", "off"]
        for commands in ([existing], [new, keep, _EXITS, ["list-clients", "-F", "client"]], [existing]):
            lines, error = self._call(*_as_arguments(commands))
            if lines[1:] == ["on"]:
                raise Unavailable("tmux_exits", f"{EXITS_UNATTACHED} {KEEP_SERVER}")
            if lines:
                return lines[0]
            errors.append(error)
        raise Unavailable("tmux_failed", f"tmux could not open a window: {errors[1]}")

    def exits_unattached(self) -> bool:
        """Return whether a server runs that will end, with all its panes, when its last client detaches."""
        return self._call(*_EXITS)[0] == ["on"]

    def respawn(self, pane: Pane, cwd: str, argv: Sequence[str]) -> None:
        """Run `argv` in a dead pane. Without -k, tmux refuses one that lives."""
        self.run(["respawn-pane", "-t", pane.id, "-c", escape_formats(cwd), "--", *argv])

    def terminals(self) -> list[str]:
        """Return the terminal devices of the attached clients; none if no server runs."""
        return [line for line in self._call("list-clients", "-F", "#{client_tty}")[0] if line]

    def say(self, terminals: Sequence[str], text: str) -> None:
        """Show one line to the clients on these terminals, if they are still there.

        `%` is escaped, because tmux puts a message through strftime.
        """
        message, words = ["display-message", "-d", "3000"], ["--", escape_formats(text).replace("%", "%%")]
        for terminal in terminals:
            if self._call(*_as_arguments([[*message, "-c", terminal, *words]]))[1].startswith("usage:"):
                # tmux 3.2 cannot be told a client. It takes the one that was last used.
                self._call(*_as_arguments([[*message, *words]]))
                return

    def close(self, pane: Pane) -> None:
        """Remove that exact pane, if it is still there."""
        same = f"#{{==:{SERVER} #{{pane_pid}},{pane.server} {pane.pid}}}"
        self._call("if", "-F", "-t", pane.id, same, f"kill-pane -t {pane.id}")


def _as_arguments(commands: Iterable[Sequence[str]]) -> list[str]:
    """Join commands into one argument list.

    A trailing `;` is escaped, or tmux would take it for the end of a command.
    """
    words = [[";", *(w[:-1] + "\\;" if w.endswith(";") else w for w in command)] for command in commands]
    return [word for command in words for word in command][1:]
