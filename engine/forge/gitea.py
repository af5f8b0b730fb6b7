"""Gitea and Forgejo, through their API."""

import re
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from itertools import islice
from typing import Any
from urllib.parse import quote, urljoin

from rostra.engine.errors import NotFound, Refused
from rostra.engine.forge.base import (
    Address,
    Check,
    CheckState,
    Comment,
    Forge,
    Head,
    Issue,
    MergeState,
    Method,
    PullFacts,
    Review,
    Stamp,
    Verdict,
    add_trailer,
)
from rostra.engine.forge.gitea_api import PAGE, GiteaApi

Json = dict[str, Any]
DRAFT_PREFIX = "WIP: "
SETTLE_TRIES, SETTLE_PAUSE = 20, 0.25
"""How often, and how far apart, Gitea is asked again while it digests a push."""
_WRITING = {"write", "admin", "owner"}
_VERDICTS: dict[str, Verdict] = {"APPROVED": "approved", "REQUEST_CHANGES": "changes_requested"}
_CHECK_STATES: dict[str, CheckState] = {
    **dict.fromkeys(("success", "skipped", "warning"), "passed"),
    **dict.fromkeys(("failure", "error"), "failed"),
}


def _stamp_pull(pull: Json) -> str:
    counts = [
        pull.get(name) for name in ("updated_at", "state", "comments", "review_comments", "mergeable", "merge_base")
    ]
    return str([*counts, pull["head"]["sha"], pull["base"]["sha"]])


def _name_author(item: Json) -> str:
    return str((item.get("user") or {}).get("login", ""))


def _read_head_repository(pull: Json, field: str) -> str | None:
    return str(found[field]) if (found := pull["head"].get("repo")) else None


def _read_check_state(status: Json) -> CheckState:
    """Gitea Actions reports a cancelled job as a failure with these words."""
    return (
        "cancelled" if status["description"] == "Has been cancelled" else _CHECK_STATES.get(status["status"], "pending")
    )


def _read_code_access(team: Json) -> str:
    return str((team.get("units_map") or {}).get("repo.code"))


def _build_issue(found: Json) -> Issue:
    return Issue(found["number"], found["title"], found["body"] or "", found["html_url"])


class Gitea(Forge):
    def __init__(self, address: Address, api: GiteaApi) -> None:
        self._address, self._api, self._path = address, api, f"/repos/{quote(address.full_name)}"

    def read_login(self) -> str:
        return str(self._api.read("/user")["login"])

    def read_id(self, repository: Address) -> str:
        return str(self._api.read(f"/repos/{quote(repository.full_name)}")["id"])

    def can_write(self, login: str) -> bool:
        with suppress(Refused, NotFound):
            if self._api.read(f"{self._path}/collaborators/{quote(login)}/permission")["permission"] in _WRITING:
                return True
        # Only admins may ask that about others, and the answer leaves out a team's access to the code alone.
        # Whoever can write can be assigned, and so can a team that only reads.
        if login not in [each["login"] for each in self._api.read(f"{self._path}/assignees")]:
            return False
        if not self._exists(f"/orgs/{quote(self._address.owner)}"):
            return True
        with suppress(Refused, NotFound):
            teams = self._api.read(f"{self._path}/teams")
            readers = [each for each in teams if not _WRITING & {each["permission"], _read_code_access(each)}]
            writers = [each for each in teams if each not in readers]
            return not readers or any(self._exists(f"/teams/{e['id']}/members/{quote(login)}") for e in writers)
        return False

    def _exists(self, path: str) -> bool:
        with suppress(Refused, NotFound):
            self._api.send(path)
            return True
        return False

    def find_pull(self, head: Head) -> int | None:
        own = self.read_id(head.repository)

        def is_ours(pull: Json) -> bool:
            return _read_head_repository(pull, "id") == own

        for pull in filter(is_ours, self._api.read_pages(f"{self._path}/pulls", state="open")):
            if pull["head"]["label"] == head.branch:
                return int(pull["number"])
        closed = self._api.read_pages(f"{self._path}/pulls", state="closed", sort="recentupdate")
        merged = (each for each in islice(closed, PAGE) if each["merged"] and each["head"]["sha"] == head.commit)
        return next((each["number"] for each in merged if is_ours(each)), None)

    def create_pull(self, head: Head, base: str, title: str, body: str, *, draft: bool) -> int:
        branch = head.branch if head.repository == self._address else f"{head.repository.owner}:{head.branch}"
        fields = {"head": branch, "base": base, "title": DRAFT_PREFIX * draft + title, "body": body}
        # Gitea learns of a new branch a moment after the push has returned.
        for _ in range(SETTLE_TRIES):
            with suppress(NotFound):
                return int(self._api.read(f"{self._path}/pulls", fields)["number"])
            time.sleep(SETTLE_PAUSE)
        return int(self._api.read(f"{self._path}/pulls", fields)["number"])

    def read_pull(self, number: int) -> PullFacts:
        pull = self._api.read(f"{self._path}/pulls/{number}")
        # The stamps are taken first, so that what changes during the reading is read again.
        stamp = Stamp(_stamp_pull(pull), self._stamp_checks(head := pull["head"]["sha"]))
        checks = self._read_checks(head)
        reviews = [e for e in self._api.read_pages(f"{self._path}/pulls/{number}/reviews") if e["state"] != "PENDING"]
        verdicts = {_name_author(each): each for each in reviews if each["state"] in _VERDICTS}
        standing = {name: each for name, each in verdicts.items() if not each["dismissed"]}
        approvals = sum(each["state"] == "APPROVED" and each["official"] for each in standing.values())
        return PullFacts(
            number=number,
            url=pull["html_url"],
            title=pull["title"],
            body=pull["body"] or "",
            state="merged" if pull["merged"] else pull["state"],
            draft=bool(pull.get("draft")),
            head=head,
            head_branch=pull["head"]["label"],
            head_repository=_read_head_repository(pull, "full_name"),
            head_repository_id=_read_head_repository(pull, "id"),
            base_branch=pull["base"]["ref"],
            # Gitea also says false for a draft, and while it is finding out.
            mergeable=pull["mergeable"] or None,
            merge_state=self._read_merge_state(pull, checks, approvals) if pull["state"] == "open" else "blocked",
            lacked_tip=None if pull["merge_base"] == pull["base"]["sha"] else pull["base"]["sha"],
            merge_commit=pull["merge_commit_sha"] if pull["merged"] else None,
            checks=checks,
            reviews=[
                Review(author=name, state=_VERDICTS[each["state"]], can_push=each["official"] or None)
                for name, each in standing.items()
            ],
            comments=list(self._read_comments(number, reviews)),
            stamp=stamp,
        )

    def _read_checks(self, head: str) -> list[Check]:
        return [
            Check(
                name=each["context"],
                state=_read_check_state(each),
                description=each["description"],
                url=self._complete_url(each["target_url"]),
            )
            for each in self._api.read_pages(f"{self._path}/commits/{head}/status", "statuses")
        ]

    def _complete_url(self, url: str) -> str:
        return urljoin(self._address.host, url) if re.match(r"/\w", url) else url

    def _read_merge_state(self, pull: Json, checks: list[Check], approvals: int) -> MergeState:
        """Work out whether the base branch demands a check or an approval that is missing."""
        with suppress(Refused, NotFound):
            rules = self._api.read(f"{self._path}/branches/{quote(pull['base']['ref'])}")
            demanded = (rules["status_check_contexts"] or ["*"]) if rules["enable_status_check"] else []
            # Gitea's patterns know braces, and `fnmatch` does not. The merge itself judges those.
            plain = [pattern for pattern in demanded if "{" not in pattern]
            passed = [each.name for each in checks if each.state == "passed"]
            missing = any(not any(name == each or fnmatchcase(name, each) for name in passed) for each in plain)
            if missing or approvals < rules["required_approvals"] or pull.get("draft"):
                return "blocked"
            return "clear" if pull["mergeable"] else "unknown"
        return "unknown"

    def _read_comments(self, number: int, reviews: list[Json]) -> Iterator[Comment]:
        for each in self._api.read_pages(f"{self._path}/issues/{number}/comments"):
            yield Comment(id=f"c{each['id']}", author=_name_author(each), body=each["body"])
        for review in reviews:
            if review["body"] and review["state"] in ("COMMENT", "REQUEST_CHANGES") and not review["dismissed"]:
                yield Comment(id=f"r{review['id']}", author=_name_author(review), body=review["body"])
            path = f"{self._path}/pulls/{number}/reviews/{review['id']}/comments"
            for each in self._api.read(path) if review["comments_count"] else ():
                if not each["resolver"]:
                    place = {"path": each["path"], "line": each["position"] or each["original_position"] or None}
                    yield Comment(id=f"c{each['id']}", author=_name_author(each), body=each["body"], **place)

    def _stamp_checks(self, head: str) -> str:
        """Count a commit's statuses. Gitea never changes one: it adds the next."""
        return str(self._api.send(f"{self._path}/commits/{head}/statuses", limit=1).total)

    def _has_new_facts(self, pull: PullFacts) -> bool:
        with suppress(NotFound):
            return _stamp_pull(self._api.read(f"{self._path}/pulls/{pull.number}")) != pull.stamp.pull
        return True

    def _has_new_checks(self, pull: PullFacts) -> bool:
        return self._stamp_checks(pull.head) != pull.stamp.checks

    def find_changed(self, tended: Sequence[PullFacts], others: Sequence[PullFacts], turn: int) -> set[int]:
        changed = {each.number for each in tended if self._has_new_facts(each) or self._has_new_checks(each)}
        return changed | self._look_at_others(others, turn) if others else changed

    def _look_at_others(self, others: Sequence[PullFacts], turn: int) -> set[int]:
        """Spend one request on the pull requests that are not tended. Gitea's list leaves their checks out."""
        lap, step = divmod(turn, 4)
        if step == 0:
            recent = self._api.read(f"{self._path}/pulls", state="all", sort="recentupdate", limit=PAGE)
            now = {each["number"]: _stamp_pull(each) for each in recent}
            return {each.number for each in others if now.get(each.number, each.stamp.pull) != each.stamp.pull}
        running = [each for each in others if each.check_state in ("pending", None)]
        if step == 2:
            pull = others[lap % len(others)]
            return {pull.number} if self._has_new_facts(pull) else set()
        # Checks that have ended seldom change, so they get every fourth look.
        among = running if running and (step == 1 or lap % 2) else others
        pull = among[(lap if step == 1 else lap // 2) % len(among)]
        return {pull.number} if self._has_new_checks(pull) else set()

    def read_log(self, pull: PullFacts, check: Check) -> str:
        if not (job_page := re.search(r"/actions/runs/\d+/jobs/\d+$", check.url)):
            return ""
        try:
            jobs = islice(self._api.read_pages(f"{self._path}/actions/jobs", "jobs", status="failure"), 20 * PAGE)
            job = next((each["id"] for each in jobs if each["html_url"].endswith(job_page[0])), None)
            log = self._api.send(f"{self._path}/actions/jobs/{job}/logs").body if job else b""
        except (Refused, NotFound):
            # Only the owner may list jobs, but the web pages offer a public repository's logs to anyone.
            log = self._api.download(f"/{quote(self._address.full_name)}{job_page[0]}/logs")
        return log.decode(errors="replace")

    def merge_pull(self, pull: PullFacts, head: str, method: Method | None, trailer: str | None) -> None:
        style = method or self._api.read(self._path)["default_merge_style"]
        # A squash would otherwise have only its title.
        body = add_trailer(pull.body if style == "squash" else "", trailer) if trailer else ""
        self._api.send(
            f"{self._path}/pulls/{pull.number}/merge", {"Do": style, "head_commit_id": head, "MergeMessageField": body}
        )

    def change_base(self, pull: PullFacts, base: str) -> None:
        self._api.send(f"{self._path}/pulls/{pull.number}", {"base": base}, "PATCH")

    def read_issue(self, number: int) -> Issue:
        if (found := self._api.read(f"{self._path}/issues/{number}")).get("pull_request"):
            raise NotFound("not_on_forge", f"#{number} is a pull request. Use --pr {number}.")
        return _build_issue(found)

    def list_issues(self, label: str) -> list[Issue]:
        found = self._api.read_pages(f"{self._path}/issues", state="open", type="issues", labels=label)
        # Gitea ignores a label that it does not have, and then lists every issue.
        return sorted(_build_issue(each) for each in found if label in [tag["name"] for tag in each["labels"]])
