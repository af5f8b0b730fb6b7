"""Gitea and Forgejo, through their API."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any
from urllib.parse import quote

from rostra.engine.errors import NotFound, Refused
from rostra.engine.forge.base import (
    Address,
    Check,
    CheckState,
    Comment,
    Forge,
    Head,
    Issue,
    Method,
    PullFacts,
    Review,
    Stamp,
)
from rostra.engine.forge.gitea_api import PAGE, GiteaApi

Json = dict[str, Any]
DRAFT_PREFIX = "WIP: "
_CHECK_STATES: dict[str, CheckState] = {"pending": "pending", "failure": "failed", "error": "failed"}


def _stamp_pull(pull: Json) -> str:
    counts = [pull.get(name) for name in ("updated_at", "state", "comments", "review_comments", "mergeable")]
    return str([*counts, pull["head"]["sha"], pull["base"]["sha"]])


def _name_author(item: Json) -> str:
    return str((item.get("user") or {}).get("login", ""))


def _name_head_repository(pull: Json) -> str | None:
    return (pull["head"].get("repo") or {}).get("full_name")


def _build_issue(found: Json) -> Issue:
    return Issue(found["number"], found["title"], found["body"] or "", found["html_url"])


class Gitea(Forge):
    def __init__(self, address: Address, api: GiteaApi) -> None:
        self._address, self._api, self._path = address, api, f"/repos/{quote(address.full_name)}"
        self._official: set[str] = set()
        """Those whose reviews count for the repository's rules."""

    def read_log(self, pull: PullFacts, check: Check) -> str:
        if not (job_page := re.search(r"/actions/runs/\d+/jobs/\d+$", check.url)):
            return ""
        try:
            jobs = islice(self._api.read_pages(f"{self._path}/actions/jobs", "jobs", status="failure"), 20 * PAGE)
            job = next((each["id"] for each in jobs if each["html_url"].endswith(job_page[0])), None)
            log = self._api.send(f"{self._path}/actions/jobs/{job}/logs").body if job else b""
        except (Refused, NotFound):
            # Only admins may list jobs, but the web pages offer a public repository's logs to anyone.
            log = self._api.download(f"/{quote(self._address.full_name)}{job_page[0]}/logs")
        return log.decode(errors="replace")

    def merge_pull(self, pull: PullFacts, head: str, method: Method | None, trailer: str | None) -> None:
        style = method or self._api.read(self._path)["default_merge_style"]
        fields = {"Do": style, "head_commit_id": head, "MergeMessageField": trailer or ""}
        self._api.send(f"{self._path}/pulls/{pull.number}/merge", fields)

    def read_issue(self, number: int) -> Issue:
        if (found := self._api.read(f"{self._path}/issues/{number}")).get("pull_request"):
            raise NotFound("not_on_forge", f"#{number} is a pull request. Use --pr {number}.")
        return _build_issue(found)

    def list_issues(self, label: str) -> list[Issue]:
        found = self._api.read_pages(f"{self._path}/issues", state="open", type="issues", labels=label)
        # Gitea ignores a label that it does not have, and then lists every issue.
        return sorted(_build_issue(each) for each in found if label in [tag["name"] for tag in each["labels"]])
