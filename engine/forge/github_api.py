"""Sends requests to GitHub through the user's `gh`, which holds the login."""

import json
import re
import time
from collections.abc import Iterator, Mapping
from typing import Any

from rostra.engine.errors import NotFound, Refused, Unavailable
from rostra.engine.forge.base import RateLimited
from rostra.engine.system import remote_git
from rostra.engine.system.text import escape_controls

Json = dict[str, Any]
_QUIET = {"GH_PROMPT_DISABLED": "1", "GH_NO_UPDATE_NOTIFIER": "1", "NO_COLOR": "1", "GH_TELEMETRY": "0"}
_LIMIT = re.compile("rate limit|abuse detection", re.IGNORECASE)
"""A secondary rate limit shows only in these words."""
_REFUSALS = ("FORBIDDEN", "INSUFFICIENT_SCOPES", "UNPROCESSABLE")
_DROPPED = ("GH_FORCE_TTY", "CLICOLOR_FORCE", "GH_DEBUG", "DEBUG")


def is_logged_in(host: str, env: Mapping[str, str]) -> bool:
    """Return whether `gh` has a login for a host. This sends no request."""
    try:
        found = remote_git.run_unattended(["gh", "config", "get", "--host", host, "user"], "/", {**env, **_QUIET}, 10)
    except Unavailable:
        return False
    return bool(found.out.strip())


class GitHubApi:
    def __init__(self, host: str, env: Mapping[str, str], seconds: float) -> None:
        self._host, self._seconds = host, seconds
        self.checks_hidden = False
        """Whether an answer has left out checks, as each does for a fine-grained token."""
        self._env = {name: value for name, value in env.items() if name not in _DROPPED} | _QUIET

    def _send(self, *arguments: str, stdin: bytes = b"") -> tuple[dict[str, str], str]:
        argv = ["gh", "api", "--hostname", self._host, "--include", *arguments]
        done = remote_git.run_unattended(argv, "/", self._env, self._seconds, stdin)
        head, _, body = done.out.partition("\r\n\r\n")
        first, *lines = head.splitlines() or [""]
        status = int(first.split()[1]) if first.startswith("HTTP/") else 0
        headers = {name.lower(): value.strip() for name, _, value in (line.partition(":") for line in lines)}
        limited = "retry-after" in headers or headers.get("x-ratelimit-remaining") == "0" or _LIMIT.search(body)
        if status == 429 or (status == 403 and limited):
            raise RateLimited(headers, time.time())
        if status == 401 or done.code == 4:
            raise Unavailable("forge_login", f"`gh` is not logged in. Run `gh auth login --hostname {self._host}`.")
        if 400 <= status < 500:
            raise Refused("forge_refused", f"The forge refused: {done.err[-400:]}", next_action="inspect_pull_request")
        if not 200 <= status < 300:
            raise Unavailable("forge_unreachable", f"{self._host} does not answer: {done.err[-400:]}")
        return headers, body

    def read_text(self, path: str) -> str:
        """GET a path of the REST API whose answer is plain text, such as a log with colours."""
        # Newer releases of `gh` withhold such text without this flag, and older ones do not know it.
        flag = "--allow-escape-sequences"
        known = flag in remote_git.run_unattended(["gh", "api", "--help"], "/", self._env, self._seconds).out
        return self._send(*([flag] if known else []), path)[1]

    def query(self, text: str, *, partial: bool = False, **variables: Any) -> Json:
        """Run a GraphQL query or mutation. With `partial`, what is not found is null and not an error."""
        request = json.dumps({"query": text, "variables": variables}).encode()
        headers, body = self._send("graphql", "--input", "-", stdin=request)
        try:
            answer = json.loads(body)
        except ValueError:
            raise Unavailable("forge_unreachable", f"{self._host} does not answer as GitHub does.") from None
        for error in answer.get("errors") or ([] if answer.get("data") else [answer]):
            said, kind = escape_controls(str(error.get("message")))[:400], error.get("type")
            if kind in ("RATE_LIMITED", "RATE_LIMIT") or _LIMIT.search(said):
                raise RateLimited(headers, time.time())
            if kind == "FORBIDDEN" and "statusCheckRollup" in error.get("path", ()) and answer.get("data"):
                self.checks_hidden = True
            elif kind in _REFUSALS:
                raise Refused("forge_refused", f"The forge refused: {said}", next_action="inspect_pull_request")
            elif kind != "NOT_FOUND":
                raise Unavailable("forge_unreachable", f"{self._host} answers with an error: {said}")
            elif not partial or not answer["data"]["repository"]:
                raise NotFound("not_on_forge", said)
        return dict(answer["data"])

    def read_pages(self, text: str, path: str, first: Json | None = None, **variables: Any) -> Iterator[Json]:
        """Yield the nodes of the connection at `path` in a query that takes `$after`. `first` is a page in hand."""
        page: Any = first
        after = None
        while True:
            if page is None:
                page = self.query(text, after=after, **variables)
                for name in path.split("."):
                    page = page and page[name]
            if not page:
                return
            yield from filter(None, page["nodes"])
            if not page["pageInfo"]["hasNextPage"]:
                return
            page, after = None, page["pageInfo"]["endCursor"]
