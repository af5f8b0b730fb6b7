"""Sends requests to Gitea's API. The token goes to the configured address alone, and follows no redirect from there."""

import json
import re
import time
import urllib.request
from collections.abc import Iterator
from http.client import HTTPException
from itertools import count
from typing import Any, NamedTuple
from urllib.error import HTTPError
from urllib.parse import urlencode, urljoin

from rostra.engine.config import forge_token
from rostra.engine.errors import BadConfig, NotFound, Refused, Unavailable
from rostra.engine.forge.base import BehindBase, NotJudged, RateLimited
from rostra.engine.system.redaction import HIDDEN
from rostra.engine.system.text import escape_controls

PAGE = 50
MOST_BYTES = 32 * 1024 * 1024


class Answer(NamedTuple):
    body: bytes
    total: int | None
    """The length of the whole list, of which the body is one page."""


class _Renamed(Unavailable):
    def __init__(self, url: str) -> None:
        super().__init__("forge_unreachable", f"The repository has moved to {url}.")
        self.url = url


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *_: Any, **__: Any) -> None:
        return None


class GiteaApi:
    def __init__(self, url: str, token: str, seconds: float) -> None:
        if not re.fullmatch(r"[!-~]+", token):
            raise BadConfig("invalid_token", f"${forge_token.VARIABLE} holds characters that no token has.")
        self._url, self._token, self._seconds = url, token, seconds
        # A proxy could read the token in a plain request, but not inside a tunnel.
        proxies = urllib.request.ProxyHandler(None if url.startswith("https:") else {})
        self._opener = urllib.request.build_opener(_NoRedirects, proxies)

    def send(self, path: str, body: Any = None, method: str | None = None, **query: Any) -> Answer:
        """GET a path under `/api/v1`, or POST `body` to it."""
        headers = {"Authorization": f"token {self._token}", "Content-Type": "application/json"}
        url = f"{self._url}/api/v1{path}?{urlencode(query)}".removesuffix("?")
        request = urllib.request.Request(
            url, None if body is None else json.dumps(body).encode(), headers, method=method
        )
        try:
            return self._open(path, request)
        except _Renamed as renamed:
            request.full_url = renamed.url
            return self._open(path, request)

    def download(self, path: str) -> bytes:
        """GET a public page outside the API, without the token."""
        return self._open(path, urllib.request.Request(self._url + path)).body

    def _open(self, path: str, request: urllib.request.Request) -> Answer:
        try:
            try:
                with self._opener.open(request, timeout=self._seconds) as answer:
                    total = answer.headers.get("X-Total-Count", "")
                    return Answer(self._hide_token(answer.read(MOST_BYTES)), int(total) if total.isdigit() else None)
            except HTTPError as error:
                with error:
                    raise self._build_failure(path, error) from None
        except (OSError, HTTPException) as error:
            why = self._hide_token(str(getattr(error, "reason", error)).encode()).decode()
            raise Unavailable("forge_unreachable", f"{self._url} does not answer: {why}.") from None

    def read(self, path: str, body: Any = None, **query: Any) -> Any:
        return self.parse(self.send(path, body, **query))

    def parse(self, answer: Answer) -> Any:
        try:
            return json.loads(answer.body)
        except ValueError:
            message = f"{self._url} does not answer as Gitea does. Check `url` under [forge]."
            raise Unavailable("forge_unreachable", message) from None

    def read_pages(self, path: str, field: str | None = None, **query: Any) -> Iterator[Any]:
        """Yield the items of a list, or of the list in `field`. The server may make its pages shorter than asked."""
        seen, last = 0, None
        for page in count(1):
            found = self.parse(answer := self.send(path, page=page, limit=PAGE, **query))
            # Some lists ignore `page`, and some give the length of the page as their total.
            if not (items := found[field] if field else found) or items == last:
                return
            yield from items
            seen, last = seen + len(items), items
            if not field and answer.total is not None and seen >= answer.total:
                return

    def _hide_token(self, text: bytes) -> bytes:
        return text.replace(self._token.encode(), HIDDEN.encode())

    def _build_failure(self, path: str, error: HTTPError) -> Exception:
        try:
            said = escape_controls(str(json.loads(self._hide_token(error.read(1 << 16)))["message"]))[:400].rstrip(".")
        except (ValueError, KeyError, TypeError):
            said = f"HTTP status {error.code}"
        moved_to = urljoin(self._url, error.headers.get("Location", ""))
        if error.code < 400 and moved_to.startswith(f"{self._url}/api/v1/repos/"):
            return _Renamed(moved_to)
        if error.code == 429:
            return RateLimited({name.lower(): value for name, value in error.headers.items()}, time.time())
        if error.code == 401:
            forge_token.mark_refused(self._token)
            return Unavailable("forge_login", f"{self._url} does not accept ${forge_token.VARIABLE}. Make a new token.")
        if error.code == 404:
            return NotFound("not_on_forge", f"{self._url} has no {path}, or the token may not see it: {said}.")
        if "behind the base branch" in said:
            return BehindBase()
        if error.code == 405 and "try again later" in said:
            return NotJudged()
        if 400 <= error.code < 500:
            return Refused("forge_refused", f"The forge refused: {said}.", next_action="inspect_pull_request")
        moved = " It redirects, and the token follows no redirect: correct `url` or the remote."
        return Unavailable("forge_unreachable", f"{self._url} answers with {said}.{moved if error.code < 400 else ''}")
