"""GitHub and GitHub Enterprise, through `gh`."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from rostra.engine.errors import NotFound, Refused
from rostra.engine.forge import github_queries as queries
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
    add_trailer,
)
from rostra.engine.forge.github_api import GitHubApi, Json

_CHECK_STATES: dict[str | None, CheckState] = {
    **dict.fromkeys((None, "PENDING", "EXPECTED", "STALE", "ACTION_REQUIRED"), "pending"),
    "CANCELLED": "cancelled",
    **dict.fromkeys(("SUCCESS", "NEUTRAL", "SKIPPED"), "passed"),
}
_MERGE_STATES: dict[str, MergeState] = {
    # Only in these three does `gh` merge at once.
    **dict.fromkeys(("CLEAN", "HAS_HOOKS", "UNSTABLE"), "clear"),
    **dict.fromkeys(("BLOCKED", "DIRTY", "DRAFT"), "blocked"),
    "BEHIND": "behind",
}
_METHODS = {"MERGE": "mergeCommitAllowed", "SQUASH": "squashMergeAllowed", "REBASE": "rebaseMergeAllowed"}
_STAMPED = ("state", "updatedAt", "isDraft", "headRefOid", "mergeable", "mergeStateStatus", "totalCommentsCount")


def _stamp(pull: Json) -> Stamp:
    return Stamp(
        str([pull[name] for name in (*_STAMPED, "isInMergeQueue")]), json.dumps(pull["commits"], sort_keys=True)
    )


def _name_author(item: Json) -> str:
    """Return an author's login. An app may have the same one as a person, so it is marked as on GitHub's pages."""
    author = item["author"] or {"login": "", "__typename": ""}
    return str(author["login"] + ("[bot]" if author["__typename"] == "Bot" else ""))


def _read_head_repository(pull: Json, field: str) -> str | None:
    return (pull["headRepository"] or {}).get(field)


class GitHub(Forge):
    def __init__(self, address: Address, api: GitHubApi) -> None:
        self._address, self._api = address, api
        self._names: Json = {"owner": address.owner, "name": address.name}

    def _read(self, query: str, **variables: Any) -> Json:
        return dict(self._api.query(query, **self._names | variables)["repository"])

    def read_login(self) -> str:
        return str(self._api.query(queries.LOGIN)["viewer"]["login"])

    def read_id(self, repository: Address) -> str:
        return str(self._read(queries.REPOSITORY, owner=repository.owner, name=repository.name)["id"])

    def can_write(self, login: str) -> bool | None:
        try:
            edges = self._read(queries.PERMISSION, login=login)["collaborators"]["edges"]
        except (Refused, NotFound):
            # Only those who can push may ask.
            return None
        return any(e["node"]["login"] == login and e["permission"] in ("WRITE", "MAINTAIN", "ADMIN") for e in edges)

    def find_pull(self, head: Head) -> int | None:
        found = self._api.read_pages(
            queries.PULLS_OF_BRANCH, "repository.pullRequests", branch=head.branch, **self._names
        )
        own = self.read_id(head.repository)
        ours = [each for each in found if _read_head_repository(each, "id") == own]
        fitting = [each for each in ours if each["state"] == "OPEN"] or [
            e for e in ours if e["headRefOid"] == head.commit
        ]
        return fitting[-1]["number"] if fitting else None

    def create_pull(self, head: Head, base: str, title: str, body: str, *, draft: bool) -> int:
        branch = head.branch if head.repository == self._address else f"{head.repository.owner}:{head.branch}"
        where = {"repositoryId": self.read_id(self._address), "baseRefName": base, "headRefName": branch}
        made = self._api.query(queries.CREATE, input=where | {"title": title, "body": body, "draft": draft})
        return int(made["createPullRequest"]["pullRequest"]["number"])

    def read_pull(self, number: int) -> PullFacts:
        self._api.checks_hidden = False
        pull = self._read(queries.PULL, number=number)["pullRequest"]
        comments, reviews, threads = (
            list(
                self._api.read_pages(
                    queries.ask_more(name), f"repository.pullRequest.{name}", pull[name], number=number, **self._names
                )
            )
            for name in queries.CONNECTIONS
        )
        verdicts = {_name_author(each): each for each in reviews if each["state"] not in ("COMMENTED", "PENDING")}
        general = [each for each in comments if not each["isMinimized"]]
        general += [each for each in reviews if each["body"] and each["state"] in ("COMMENTED", "CHANGES_REQUESTED")]
        has_checks = any(each and each["commit"]["statusCheckRollup"] for each in pull["commits"]["nodes"] or ())
        checks = self._read_checks(pull["headRefOid"]) if has_checks else []
        return PullFacts(
            number=number,
            url=pull["url"],
            title=pull["title"],
            body=pull["body"],
            state=pull["state"].lower(),
            draft=pull["isDraft"],
            head=pull["headRefOid"],
            head_branch=pull["headRefName"],
            head_repository=_read_head_repository(pull, "nameWithOwner"),
            head_repository_id=_read_head_repository(pull, "id"),
            base_branch=pull["baseRefName"],
            mergeable={"MERGEABLE": True, "CONFLICTING": False}.get(pull["mergeable"]),
            merge_state=_MERGE_STATES.get(pull["mergeStateStatus"], "unknown"),
            has_queue=pull["isMergeQueueEnabled"],
            queued=pull["isInMergeQueue"],
            merge_commit=(pull["mergeCommit"] or {}).get("oid"),
            checks=checks,
            checks_hidden=self._api.checks_hidden,
            reviews=[
                Review(author=name, state=each["state"].lower(), can_push=each["authorCanPushToRepository"])
                for name, each in verdicts.items()
                if each["state"] != "DISMISSED"
            ],
            comments=[
                *(Comment(id=each["id"], author=_name_author(each), body=each["body"]) for each in general),
                *self._read_line_comments(threads),
            ],
            stamp=_stamp(pull),
        )

    def _read_line_comments(self, threads: list[Json]) -> Iterator[Comment]:
        for thread in threads:
            if not thread["isResolved"]:
                place = {"path": thread["path"], "line": thread["line"] or thread["originalLine"]}
                for each in self._api.read_pages(queries.THREAD, "node.comments", thread["comments"], id=thread["id"]):
                    if each["state"] != "PENDING":
                        yield Comment(id=each["id"], author=_name_author(each), body=each["body"], **place)

    def _read_checks(self, head: str) -> list[Check]:
        path, checks = "repository.object.statusCheckRollup.contexts", {}
        # A job that ran again is listed again, and its latest run counts.
        found = self._api.read_pages(queries.CHECKS, path, head=head, **self._names)
        for each in sorted(found, key=lambda each: each.get("databaseId") or 0):
            if each["__typename"] == "StatusContext":
                checks[each["context"], None] = Check(
                    name=each["context"],
                    state=_CHECK_STATES.get(each["state"], "failed"),
                    description=each["description"] or "",
                    url=each["targetUrl"] or "",
                )
                continue
            run = each["checkSuite"]["workflowRun"]
            name = f"{run['workflow']['name']} / {each['name']}" if run else each["name"]
            checks[name, run and run["event"]] = Check(
                name=name,
                state=_CHECK_STATES.get(each["conclusion"], "failed"),
                description="\n".join(filter(None, (each["title"], each["summary"])))
                or (each["conclusion"] or "").lower(),
                url=each["detailsUrl"] or "",
                job_id=each["databaseId"]
                if (each["checkSuite"]["app"] or {}).get("slug") == "github-actions"
                else None,
            )
        return list(checks.values())

    def find_changed(self, tended: Sequence[PullFacts], others: Sequence[PullFacts], turn: int) -> set[int]:
        known = {each.number: each.stamp for each in (*tended, *others)}
        found = self._read(queries.ask_stamps(known), partial=True)
        return {number for number, stamp in known.items() if not (now := found[f"p{number}"]) or _stamp(now) != stamp}

    def read_log(self, pull: PullFacts, check: Check) -> str:
        path = f"repos/{self._address.full_name}/actions/jobs/{check.job_id}/logs"
        return self._api.read_text(path) if check.job_id else ""

    def merge_pull(self, pull: PullFacts, head: str, method: Method | None, trailer: str | None) -> None:
        fields = {"pullRequestId": self._read_pull_id(pull), "expectedHeadOid": head}
        # An admin's merge would pass the queue without a word.
        if pull.has_queue:
            self._api.query(queries.ENQUEUE, input=fields)
            return
        fields["mergeMethod"] = chosen = method.upper() if method else self._choose_method()
        if trailer and chosen != "REBASE":
            body = self._read(queries.MESSAGE, number=pull.number, method=chosen)["pullRequest"]["viewerMergeBodyText"]
            fields["commitBody"] = add_trailer(body, trailer)
        self._api.query(queries.MERGE, input=fields)

    def _choose_method(self) -> str:
        """Return the first that the repository allows. What GitHub calls the default is the one last used."""
        allowed = self._read(queries.METHODS)
        return next((name for name, field in _METHODS.items() if allowed[field]), "MERGE")

    def _read_pull_id(self, pull: PullFacts) -> str:
        return str(self._read(queries.PULL_ID, number=pull.number)["pullRequest"]["id"])

    def change_base(self, pull: PullFacts, base: str) -> None:
        self._api.query(queries.UPDATE, input={"pullRequestId": self._read_pull_id(pull), "baseRefName": base})

    def read_issue(self, number: int) -> Issue:
        return Issue(**self._read(queries.ISSUE, number=number)["issue"])

    def list_issues(self, label: str) -> list[Issue]:
        found = self._api.read_pages(queries.ISSUES, "repository.issues", label=label, **self._names)
        return sorted(Issue(**each) for each in found)
