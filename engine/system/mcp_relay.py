"""Connect an agent's stdio to the MCP server that all agents share, starting that server if need be.

This is what `rostra mcp` runs, once for each member, so it must be small and quick: it imports nothing of Rostra.
The first line that it sends says who calls, and the first that it gets says whether the caller is accepted.
After that it only copies lines. If the server ends, as it does after an upgrade, the next request starts another.
"""

import _socket
import json
import os
import select
import sys
import time
import zlib

TOKEN_VARIABLE = "ROSTRA_TOKEN"
LISTED_VARIABLE = "ROSTRA_MCP_LISTED"
"""Names a file to write once the agent has its tools, or cannot get them. Its first turn can wait for that."""
_MEMBER_VARIABLES = (TOKEN_VARIABLE, LISTED_VARIABLE, "ROSTRA_MEMBER", "ROSTRA_PORT")
_ATTEMPTS = 3
_LONGEST_PAUSE = 5
_UNAVAILABLE = 7
_CUT_OFF = "Rostra's MCP server ended during this call, so its outcome is unknown. See what was done before you retry."


class ServerRefused(Exception):
    def __init__(self, message: str, exit_code: int = _UNAVAILABLE) -> None:
        super().__init__(message)
        self.exit_code = exit_code


def command() -> list[str]:
    return [sys.executable, "-I", "-S", __file__]


def locate_server(env: dict[str, str]) -> tuple[str, str]:
    """Return the folder and the name of the server's socket. Each installation and config has a server of its own."""
    home = env.get("HOME") or os.path.expanduser("~")
    state = env.get("XDG_STATE_HOME") or os.path.join(home, ".local", "state")
    config = env.get("XDG_CONFIG_HOME") or os.path.join(home, ".config")
    key = zlib.crc32(os.fsencode(f"{os.path.realpath(__file__)}\0{config}"))
    return os.path.join(state, "rostra", "mcp"), f"{key:08x}"


def _open_socket(env: dict[str, str]) -> _socket.socket:
    """Connect to the server. A socket's path has about 100 bytes at most, so this works from inside its folder."""
    folder, name = locate_server(env)
    if "ROSTRA_OUTSIDE" in env:
        return _open_from_sandbox(folder, name, env)
    for each in (os.path.dirname(folder), folder):
        os.makedirs(each, mode=0o700, exist_ok=True)
    os.chdir(folder)
    server = _socket.socket(_socket.AF_UNIX)
    if server.connect_ex(name):
        import fcntl

        with open(f"{name}.lock", "wb") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            server = _socket.socket(_socket.AF_UNIX)
            if server.connect_ex(name):
                _start_server(name, env)
                server = _socket.socket(_socket.AF_UNIX)
                server.connect(name)
    os.chdir("/")
    return server


def _open_from_sandbox(folder: str, name: str, env: dict[str, str]) -> _socket.socket:
    """Connect to the server, which must not start in a sandbox. `rostra mcp` runs outside, and starts it there."""
    import subprocess

    server = _socket.socket(_socket.AF_UNIX)
    try:
        os.chdir(folder)
        server.connect(name)
    except OSError:
        argv = [sys.executable, "-P", "-m", "rostra.cli", "mcp"]
        subprocess.run(argv, env=env, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=False)
        os.chdir(folder)
        (server := _socket.socket(_socket.AF_UNIX)).connect(name)
    os.chdir("/")
    return server


def _start_server(name: str, env: dict[str, str]) -> None:
    """Listen, and hand the socket to a new server, so that callers can connect and wait while it starts."""
    import subprocess

    if os.path.lexists(name):
        os.unlink(name)
    listener = _socket.socket(_socket.AF_UNIX)
    listener.bind(name)
    listener.listen(512)
    log = os.open(f"{name}.log", os.O_CREAT | os.O_WRONLY | os.O_TRUNC, 0o600)
    # The shell ends at once, so the server is no descendant of the agent, and outlives it.
    argv = [
        "/bin/sh",
        "-c",
        'cd /; exec 3<&0; "$@" <&3 3<&- &',
        "sh",
        sys.executable,
        "-P",
        "-m",
        "rostra.cli.mcp_server",
    ]
    shared = {key: value for key, value in env.items() if key not in _MEMBER_VARIABLES}
    subprocess.run(
        argv, env=shared, stdin=listener.fileno(), stdout=log, stderr=log, start_new_session=True, check=False
    )
    os.close(log)
    listener.close()


class Lines:
    """Whole lines from a file descriptor."""

    def __init__(self, descriptor: int) -> None:
        self.descriptor, self._rest = descriptor, bytearray()

    def read(self) -> list[bytes] | None:
        """Read once, and return the lines that are now complete. Returns None at the end."""
        try:
            data = os.read(self.descriptor, 65536)
        except ConnectionError:
            data = b""
        if not data:
            return None
        self._rest += data
        if b"\n" not in data:
            return []
        *lines, self._rest = self._rest.split(b"\n")
        return [bytes(line) for line in lines if line.strip()]


def _parse(line: bytes) -> dict[str, object]:
    """Read a message as far as the relay needs it. The server answers one that is malformed."""
    try:
        message = json.loads(line)
    except ValueError:
        return {}
    return message if isinstance(message, dict) and isinstance(message.get("id", 0), str | int) else {}


class Relay:
    def __init__(self, env: dict[str, str], cwd: str, pid: int) -> None:
        self._env, self._cwd, self._pid = env, cwd, pid
        self._server: tuple[_socket.socket, Lines] | None = None
        self._handshake: list[bytes] = []
        """What the agent sent to open its session. A new server is sent it again."""
        self._unanswered: set[object] = set()
        self._has_sent = False
        self._must_mark = LISTED_VARIABLE in env
        self._answered_at = self._reaction = 0.0

    def connect(self) -> tuple[_socket.socket, Lines]:
        """Open a session with the server, or raise `ServerRefused`."""
        hello = json.dumps({"pid": self._pid, "cwd": self._cwd, "env": self._env}).encode()
        for _ in range(_ATTEMPTS):
            try:
                server = _open_socket(self._env)
                lines = Lines(server.fileno())
                if (answer := _ask(server, lines, hello)) is None:
                    continue
                if answer["exit_code"]:
                    raise ServerRefused(str(answer["message"]), int(str(answer["exit_code"])))
                for line in self._handshake:
                    _ask(server, lines, line) if "id" in _parse(line) else server.sendall(line + b"\n")
            except ConnectionError:
                # The server was ending as we came.
                continue
            except OSError as error:
                raise ServerRefused(f"Rostra's MCP server cannot be started: {error}") from None
            self._server = server, lines
            return self._server
        raise ServerRefused(f"Rostra's MCP server does not start. See {os.path.join(*locate_server(self._env))}.log.")

    def run(self) -> None:
        """Copy lines both ways until the agent closes our input."""
        agent = Lines(0)
        while True:
            ready = select.select([0, *([self._server[1].descriptor] if self._server else [])], [], [])[0]
            if self._server and self._server[1].descriptor in ready:
                self._pass_answers(self._server[1].read())
            elif (requests := agent.read()) is None:
                return
            else:
                for line in requests:
                    self._pass_request(line)

    def _pass_request(self, line: bytes) -> None:
        message = _parse(line)
        if message.get("method") == "initialize" and self._server and self._has_sent:
            # An agent that tires of waiting for the newer protocol falls back to this, which needs a new session.
            self._server[0].close()
            self._server, self._handshake = None, []
            self._fail_unanswered("The agent began a new session.")
        self._has_sent = True
        if self._answered_at:
            self._reaction = time.monotonic() - self._answered_at
        if "method" in message and "id" in message:
            self._unanswered.add(message["id"])
        elif message.get("method") == "notifications/cancelled" and isinstance(params := message.get("params"), dict):
            self._unanswered -= {each for each in self._unanswered if each == params.get("requestId")}
        try:
            (self._server or self.connect())[0].sendall(line + b"\n")
        except ServerRefused as refusal:
            self._fail_unanswered(f"{refusal} Nothing was done.")
        except ConnectionError:
            self._pass_answers(None)
        if message.get("method") in ("initialize", "notifications/initialized"):
            self._handshake.append(line)

    def _pass_answers(self, lines: list[bytes] | None) -> None:
        if lines is None:
            self._server = None
            self._fail_unanswered(_CUT_OFF)
        for line in lines or []:
            _write(line)
            if "method" not in (message := _parse(line)):
                self._unanswered.discard(message.get("id"))
                self._answered_at = time.monotonic()
                if self._must_mark and isinstance(result := message.get("result"), dict) and "tools" in result:
                    # No message says that the agent has taken the list in. Its last reaction shows how slow it is now.
                    time.sleep(min(3 * self._reaction, _LONGEST_PAUSE))
                    self._must_mark = False
                    _mark_listed()

    def _fail_unanswered(self, why: str) -> None:
        while self._unanswered:
            error = {"code": -32603, "message": why}
            _write(json.dumps({"jsonrpc": "2.0", "id": self._unanswered.pop(), "error": error}).encode())


def _ask(server: _socket.socket, lines: Lines, line: bytes) -> dict[str, object] | None:
    server.sendall(line + b"\n")
    while (answers := lines.read()) == []:
        pass
    return _parse(answers[0]) if answers else None


def _write(line: bytes) -> None:
    sys.stdout.buffer.write(line + b"\n")
    sys.stdout.buffer.flush()


def _mark_listed() -> None:
    if (path := os.environ.get(LISTED_VARIABLE)) and os.path.exists(path):
        with open(path, "wb") as file:
            file.write(b"\n")


def main(variables_file: str | None = None, *, pid: int | None = None) -> int:
    """Relay until the agent ends. The file holds the member's variables, for an agent that may not pass them on."""
    if variables_file:
        with open(variables_file, encoding="ascii") as file:
            os.environ.update(json.load(file))
    try:
        cwd = os.getcwd()
    except FileNotFoundError:
        cwd = os.environ.get("PWD", "/")
    # Whatever has this variable ends with the assignment. The shared server must not, nor a call that is under way.
    os.environ.pop("ROSTRA_ASSIGNMENT", None)
    # Nor may they import the code of a member's worktree.
    os.environ.pop("ROSTRA_SITE_OWN", None)
    relay = Relay(dict(os.environ), cwd, pid or os.getpid())
    try:
        relay.connect()
        relay.run()
    except ServerRefused as refusal:
        print(refusal, file=sys.stderr)
        _mark_listed()
        return refusal.exit_code
    except (BrokenPipeError, KeyboardInterrupt):
        pass
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:2]))
