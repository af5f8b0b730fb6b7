"""The interface that both forges offer, and the values that it takes and returns."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, get_args

from msgspec import Struct

from rostra.engine.errors import Refused, Unavailable

State = Literal["open", "merged", "closed"]
CheckState = Literal["failed", "pending", "cancelled", "passed"]
"""The first of these that any check has is the state of them all."""
MergeState = Literal["clear", "behind", "blocked", "unknown"]
Verdict = Literal["approved", "changes_requested"]
Method = Literal["merge", "squash", "rebase"]
REQUEST_SECONDS = 20


class Address(Struct, frozen=True):
    """Where a repository is."""

    kind: Literal["github", "gitea"]
    host: str
    """For GitHub a host name, and for Gitea the configured `url`."""
    owner: str
    name: str

    @property
    def full_name(self) -> str:
        return f"{self.owner}/{self.name}"

    def __str__(self) -> str:
        return f"{self.host}/{self.full_name}".lower()


class Check(Struct, kw_only=True):
    name: str
    state: CheckState
    description: str = ""
    url: str = ""
    job_id: int | None = None
    """The job whose log GitHub Actions keeps."""


class Review(Struct, kw_only=True):
    """A reviewer's latest verdict."""

    author: str
    state: Verdict
    can_push: bool | None = None
    """None if the forge does not say that with the review."""


class Comment(Struct, kw_only=True):
    id: str
    author: str
    body: str
    path: str | None = None
    line: int | None = None
    standing: Literal["writer", "outsider", "own"] = "outsider"
    """Only a `writer`'s comment is passed on by itself. `own` is the login that Rostra and its agents use."""


class Stamp(Struct, frozen=True):
    """Short texts that differ whenever the pull request, or the checks of its head, have changed."""

    pull: str = ""
    checks: str = ""


class PullFacts(Struct, kw_only=True):
    """A pull request as the forge reports it."""

    number: int
    url: str
    title: str
    body: str
    state: State
    draft: bool
    head: str
    head_branch: str
    head_repository: str | None
    """`owner/name`, or None if that repository was deleted."""
    base_branch: str
    mergeable: bool | None
    """Whether it merges without conflicts. None while the forge does not know."""
    merge_state: MergeState = "unknown"
    """What the forge's rules say of a merge. `behind` means that they want the base merged in first."""
    lacked_tip: str | None = None
    """Its base's tip if it lacks that, on a forge that does not say beforehand whether this matters."""
    has_queue: bool = False
    queued: bool = False
    """Whether its base has a merge queue, and whether it is in that."""
    checks_hidden: bool = False
    """Whether it has checks that the token may not read."""
    head_repository_id: str | None = None
    merge_commit: str | None = None
    checks: list[Check] = []
    reviews: list[Review] = []
    comments: list[Comment] = []
    """Without those that are resolved, dismissed or part of an approval."""
    stamp: Stamp = Stamp()

    @property
    def check_state(self) -> CheckState | None:
        found = {check.state for check in self.checks}
        found |= {"pending"} if self.checks_hidden else set()
        return next((state for state in get_args(CheckState) if state in found), None)

    def name_checks(self, state: CheckState) -> str:
        return ", ".join(check.name for check in self.checks if check.state == state)[:200]

    @property
    def review_state(self) -> str | None:
        found = {review.state for review in self.reviews}
        return "changes_requested" if "changes_requested" in found else "approved" if found else None


class Issue(NamedTuple):
    number: int
    title: str
    body: str
    url: str


class Head(NamedTuple):
    """The branch that a pull request proposes."""

    repository: Address
    branch: str
    commit: str


def add_trailer(body: str, trailer: str) -> str:
    """Return the body of a commit's message, with a trailer at its end."""
    return body if body.rstrip().endswith(trailer) else f"{body.rstrip()}\n\n{trailer}".lstrip()


class BehindBase(Refused):
    def __init__(self) -> None:
        super().__init__("behind_base", "The forge refused: the branch must be up to date with its base.")


class NotJudged(Refused):
    def __init__(self) -> None:
        cause = "The forge has not worked out yet whether it can be merged."
        super().__init__("merge_state_unknown", cause, remedy="Try again in a moment.", next_action="retry_later")


class RateLimited(Unavailable):
    def __init__(self, headers: Mapping[str, str], now: float) -> None:
        """Read how long to wait from an answer's headers, whose names are in lower case."""
        after, reset = headers.get("retry-after", ""), headers.get("x-ratelimit-reset", "")
        used_up = headers.get("x-ratelimit-remaining") == "0" and reset.isdigit()
        self.seconds = min(3600, max(1, int(after) if after.isdigit() else int(reset) - now if used_up else 60))
        message = f"The forge's rate limit is reached. Rostra asks again in {self.seconds:.0f} seconds."
        super().__init__("rate_limited", message, retry_seconds=round(self.seconds))


class Forge(ABC):
    """One repository on a forge. If that cannot be reached it raises `Unavailable`, and if it says no `Refused`."""

    @abstractmethod
    def read_login(self) -> str:
        """Return the login that requests are made as."""

    @abstractmethod
    def read_id(self, repository: Address) -> str:
        """Return the id of a repository on this forge, which outlasts a rename. Raise `NotFound` if it is hidden."""

    @abstractmethod
    def can_write(self, login: str) -> bool | None:
        """Return whether this person may push to the repository, or None if the forge will not say."""

    @abstractmethod
    def find_pull(self, head: Head) -> int | None:
        """Return the open pull request of this branch, or else one that merged this very commit."""

    @abstractmethod
    def create_pull(self, head: Head, base: str, title: str, body: str, *, draft: bool) -> int:
        """Open a pull request, and return its number."""

    @abstractmethod
    def read_pull(self, number: int) -> PullFacts:
        """Read a pull request with all its checks, reviews and comments."""

    @abstractmethod
    def find_changed(self, tended: Sequence[PullFacts], others: Sequence[PullFacts], turn: int) -> set[int]:
        """Return which of these pull requests have changed, with at most one request and two for each tended one.

        `turn` counts the calls, for a forge that can only look at the others in rotation.
        """

    @abstractmethod
    def read_log(self, pull: PullFacts, check: Check) -> str:
        """Return a check's log, or nothing if the forge does not keep it."""

    @abstractmethod
    def merge_pull(self, pull: PullFacts, head: str, method: Method | None, trailer: str | None) -> None:
        """Merge a pull request if its head is still `head`. A `trailer` is added to the new commit's message.

        Where its base has a merge queue, it joins that instead.
        """

    @abstractmethod
    def change_base(self, pull: PullFacts, base: str) -> None: ...

    @abstractmethod
    def read_issue(self, number: int) -> Issue: ...

    @abstractmethod
    def list_issues(self, label: str) -> list[Issue]:
        """Return the open issues that have a label, oldest first."""
