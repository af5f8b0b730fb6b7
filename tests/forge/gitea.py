"""A real Gitea, which all tests of a session share, and one repository on it behind a relay that counts requests."""

import fcntl
import gzip
import json
import os
import socket
import subprocess
import threading
import time
import urllib.request
import uuid
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.error import HTTPError

import psutil

from tests.lab import parts
from tests.lab.lab import until

FOLDER = Path.home() / "gitea"
"""In the seal's own HOME, which all of pytest's workers have."""
PEOPLE = ("owner", "me", "reviewer", "stranger")
SETTINGS = """WORK_PATH = {folder}
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = {folder}/gitea.db
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 60000
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[api]
MAX_RESPONSE_ITEMS = 3
[cron.update_checker]
ENABLED = false
[log]
LEVEL = warn
"""


def _answers(url):
    with suppress(OSError), urllib.request.urlopen(f"{url}/api/healthz", timeout=5):
        return True


def _start():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    folder = FOLDER / str(port)
    folder.mkdir()
    (folder / "app.ini").write_text(SETTINGS.format(folder=folder, port=port))
    gitea = [parts.program("gitea"), "-c", folder / "app.ini"]
    options = {"env": {"HOME": str(folder), "PATH": os.environ["PATH"], "USER": "lab"}, "cwd": folder}
    subprocess.run([*gitea, "migrate"], check=True, capture_output=True, **options)
    tokens = {}
    for name in PEOPLE:
        person = ["--username", name, "--password", "made-up-1234", "--email", f"{name}@example.invalid"]
        create = [*gitea, "admin", "user", "create", *person, "--must-change-password=false", "--access-token"]
        said = subprocess.run(create, check=True, capture_output=True, text=True, **options).stdout
        tokens[name] = next(word for word in said.split() if len(word) == 40)
    with open(folder / "web.log", "wb") as log:
        pid = subprocess.Popen([*gitea, "web"], stdin=subprocess.DEVNULL, stdout=log, stderr=log, **options).pid
    until(lambda: _answers(f"http://127.0.0.1:{port}"), (folder / "web.log").read_text, seconds=300)
    return {"url": f"http://127.0.0.1:{port}", "tokens": tokens, "pid": pid}


@contextmanager
def shared_server():
    """The first worker that needs it starts it, and the last one to leave ends it."""
    FOLDER.mkdir(exist_ok=True)
    record = FOLDER / "server.json"
    with open(FOLDER / "turn", "w") as turn:
        fcntl.flock(turn, fcntl.LOCK_EX)
        server = json.loads(record.read_text()) if record.exists() else _start() | {"users": 0}
        record.write_text(json.dumps(server | {"users": server["users"] + 1}))
        fcntl.flock(turn, fcntl.LOCK_UN)
        yield server
        fcntl.flock(turn, fcntl.LOCK_EX)
        if left := json.loads(record.read_text())["users"] - 1:
            record.write_text(json.dumps(server | {"users": left}))
        else:
            record.unlink()
            psutil.Process(server["pid"]).kill()


class Relay(BaseHTTPRequestHandler):
    def do_GET(self):
        site, body = self.server.site, self.rfile.read(int(self.headers.get("Content-Length", 0)))
        site.requests.append(f"{self.command} {self.path}")
        site.answering.wait()
        if site.failure:
            status, headers, answer = *site.failure, b"{}"
        elif site.merge_refusals and self.path.endswith("/merge"):
            status, headers, answer = 405, {}, json.dumps({"message": site.merge_refusals.pop()}).encode()
        else:
            connection = HTTPConnection(site.server["url"].removeprefix("http://"))
            connection.request(self.command, self.path, body, dict(self.headers))
            reply = connection.getresponse()
            status, answer = reply.status, reply.read()
            headers = {name: value for name, value in reply.getheaders() if name.startswith(("X-", "Location"))}
            connection.close()
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(answer)}).items():
            self.send_header(name, value)
        with suppress(ConnectionError):
            self.end_headers()
            self.wfile.write(answer)

    do_POST = do_PATCH = do_GET

    def log_message(self, *_):
        pass


class GiteaSite:
    """The lab's repository on Gitea. Rostra is `me`, who can write but is no admin; so is `reviewer`."""

    kind = "gitea"

    def __init__(self, lab, server):
        self.lab, self.server, self.requests, self.failure = lab, server, [], None
        self.answering, self.merge_refusals = threading.Event(), []
        self.answering.set()
        self.name, self.token = f"shop{uuid.uuid4().hex[:8]}", server["tokens"]["me"]
        self.path = f"/repos/owner/{self.name}"
        self.api("POST", "/user/repos", name=self.name, default_branch="main")
        for person in ("me", "reviewer"):
            self.api("PUT", f"{self.path}/collaborators/{person}", permission="write")
        self.relay = ThreadingHTTPServer(("127.0.0.1", 0), Relay)
        self.relay.site, self.url = self, f"http://127.0.0.1:{self.relay.server_port}"
        threading.Thread(target=self.relay.serve_forever, args=(0.05,), daemon=True).start()
        lab.configure(f'[forge]\nkind = "gitea"\nurl = "{self.url}"\npoll_seconds = 1')
        lab.env["GITEA_TOKEN"] = os.environ["GITEA_TOKEN"] = self.token
        lab.write(lab.home / ".git-credentials", server["url"].replace("//", "//me:made-up-1234@") + "\n")
        lab.git("config", "--global", "credential.helper", "store")
        lab.git("remote", "add", "origin", f"{server['url']}/owner/{self.name}.git")
        lab.git("push", "-qu", "origin", "main")
        until(lambda: not self.api("GET", self.path)["empty"])

    def close(self):
        os.environ.pop("GITEA_TOKEN", None)
        self.answering.set()
        self.relay.shutdown()
        self.relay.server_close()

    def api(self, method, path, /, person="owner", **body):
        headers = {"Authorization": f"token {self.server['tokens'][person]}", "Content-Type": "application/json"}
        data = json.dumps(body).encode() if method != "GET" else None
        request = urllib.request.Request(f"{self.server['url']}/api/v1{path}", data, headers, method=method)
        try:
            with urllib.request.urlopen(request) as answer:
                return json.loads(answer.read() or "null")
        except HTTPError as error:
            raise AssertionError(f"{method} {path}: {error.code} {error.read()}") from None

    def rename(self, name):
        self.api("PATCH", self.path, name=(name := f"{name}{self.name}"))
        self.path = f"/repos/owner/{name}"
        return f"{self.server['url']}/owner/{name}.git"

    def merge_by_hand(self, number, method="squash"):
        def merge():
            try:
                return self.api("POST", f"{self.path}/pulls/{number}/merge", Do=method) or True
            except AssertionError as error:
                assert "try again later" in str(error)

        until(merge)

    def protect_main(self, check, strict=False):
        rules = {"enable_status_check": True, "status_check_contexts": [check], "block_on_outdated_branch": strict}
        self.api("POST", f"{self.path}/branch_protections", rule_name="main", **rules)

    def add_issue(self, title, body, label=None):
        known = {each["name"]: each["id"] for each in self.api("GET", f"{self.path}/labels")}
        if label and label not in known:
            known[label] = self.api("POST", f"{self.path}/labels", name=label, color="#000000")["id"]
        return self.api("POST", f"{self.path}/issues", title=title, body=body, labels=[known[label]] if label else [])[
            "number"
        ]

    def is_issue_open(self, number):
        return self.api("GET", f"{self.path}/issues/{number}")["state"] == "open"

    def list_pulls(self):
        found, page = [], 0
        while more := self.api("GET", f"{self.path}/pulls?state=all&page={(page := page + 1)}"):
            found += more
        return [self._describe(each) for each in sorted(found, key=lambda each: each["number"])]

    def pull(self, number):
        return self._describe(self.api("GET", f"{self.path}/pulls/{number}"))

    def _describe(self, pull):
        same = {name: pull[name] for name in ("number", "title", "body", "draft")}
        return same | {
            "state": "merged" if pull["merged"] else pull["state"],
            "head": pull["head"]["sha"],
            "branch": pull["head"]["label"],
        }

    def wait_until_mergeable(self, number):
        until(lambda: self.api("GET", f"{self.path}/pulls/{number}")["mergeable"])

    def set_check(self, commit, name, passed, description=""):
        state = {True: "success", False: "failure", None: "pending"}[passed]
        self.api("POST", f"{self.path}/statuses/{commit}", context=name, state=state, description=description)

    def comment(self, number, person, text, path=None, line=None):
        if path:
            lines = [{"path": path, "body": text, "new_position": line}]
            self.api("POST", f"{self.path}/pulls/{number}/reviews", person, event="COMMENT", comments=lines)
        else:
            self.api("POST", f"{self.path}/issues/{number}/comments", person, body=text)

    def approve(self, number, person="reviewer"):
        self.api("POST", f"{self.path}/pulls/{number}/reviews", person, event="APPROVED", body="Looks good.")

    def open_from_fork(self, clone, branch):
        """A stranger proposes what is checked out in `clone`."""
        self.api("POST", f"{self.path}/forks", "stranger")
        fork = self.server["url"].replace("//", f"//stranger:{self.server['tokens']['stranger']}@")
        url = f"{fork}/stranger/{self.name}.git"
        self.lab.git("-c", "credential.helper=", "push", "-q", url, f"HEAD:refs/heads/{branch}", cwd=clone)
        return self.open_pull(f"stranger:{branch}", "stranger")

    def open_pull(self, branch, person="reviewer", base="main"):
        fields = {"head": branch, "base": base, "title": "Their change", "body": "Please look."}
        return self.api("POST", f"{self.path}/pulls", person, **fields)["number"]

    def fail_job(self, lines):
        """Play a runner of Gitea Actions, which takes the job that is waiting and fails it with this log."""
        headers = {"Content-Type": "application/json"}

        def call(method, **body):
            url = f"{self.server['url']}/api/actions/runner.v1.RunnerService/{method}"
            with urllib.request.urlopen(urllib.request.Request(url, json.dumps(body).encode(), headers)) as answer:
                data = answer.read()
                return json.loads(gzip.decompress(data) if answer.headers["Content-Encoding"] == "gzip" else data)

        token = self.api("POST", f"{self.path}/actions/runners/registration-token")["token"]
        runner = call("Register", name="lab", token=token, labels=["lab"])["runner"]
        headers |= {"x-runner-uuid": runner["uuid"], "x-runner-token": runner["token"]}
        task, now = until(lambda: call("FetchTask").get("task"))["id"], time.strftime("%FT%TZ", time.gmtime())
        call("UpdateLog", taskId=task, rows=[{"time": now, "content": line} for line in lines], noMore=True)
        call("UpdateTask", state={"id": task, "result": "RESULT_FAILURE", "stoppedAt": now})
