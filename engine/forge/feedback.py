"""Finds what has come back on a pull request and its member has not been given, and words it as a prompt."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rostra.engine.forge import quoting
from rostra.engine.forge.base import Check, Comment
from rostra.engine.forge.records import Pull
from rostra.engine.workspace.file_lists import name_files

LOG_LINES, LOG_CHARS = 60, 6000
PROMPT_CHARS = 48_000
"""What does not fit into one prompt waits for the next."""
FOREIGN_COMMITS = (
    "Someone else has pushed commits to your branch. First merge them in: call `workspace_sync` with `source: pushed`."
)
UNCOMMITTED = "You have changed files but not committed them, so the pull request lacks your fix:"
_NOISE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]|^\ufeff?\d{4}-\d\d-\d\dT[\d:.]+Z ", re.MULTILINE)
_UP_TO_ERROR = re.compile(r"(?s).*(##\[error\]|❌ +Failure - Main)[^\n]*")
"""A job's log up to its last error, as GitHub and Gitea mark that. The rest is the runner's cleaning up."""


class Feedback(NamedTuple):
    key: str
    """What is sent only once: a comment, or a check or a conflict at one commit."""
    heading: str
    quoted: str
    check: Check | None = None


def describe_comment(comment: Comment) -> Feedback:
    place = f" on {comment.path}" + (f":{comment.line}" if comment.line else "") if comment.path else ""
    return Feedback(comment.id, "A review comment:", f"{comment.author}{place}:\n{comment.body}")


def describe_foreign_commits(pull: Pull) -> Feedback:
    return Feedback(f"pushed {pull.head}", FOREIGN_COMMITS, "")


def describe_uncommitted(pull: Pull, paths: list[str]) -> Feedback:
    return Feedback(f"uncommitted {pull.head}", UNCOMMITTED, name_files(paths))


def format_prompted_key(pull: Pull) -> str:
    """Return the key in `sent` which says that the member has had a prompt about the present head."""
    return f"prompted {pull.head}"


def needs_round(pull: Pull, found: Sequence[Feedback]) -> bool:
    """Return whether sending this uses a round. All checks of a commit share one, and a reminder uses none."""
    checked = any(key.startswith(f"check {pull.head} ") for key in pull.sent)
    return not all(each.heading == UNCOMMITTED or (checked and each.check) for each in found)


def list_unsent(pull: Pull) -> list[Feedback]:
    return [each for each in list_all(pull) if each.key not in pull.sent]


def list_all(pull: Pull) -> list[Feedback]:
    """Return all that is wrong with a pull request. Comments come first, so that red checks cannot crowd them out."""
    facts, found = pull.facts, []
    if facts is None:
        return []
    found += [describe_comment(each) for each in facts.comments if each.standing == "writer" and each.body.strip()]
    if pull.conflicts or facts.mergeable is False:
        way = "Call `workspace_sync`, which merges the base in, and resolve the files that it names."
        found.append(
            Feedback(f"conflict {facts.head}", f"It conflicts with its base. {way}", name_files(pull.conflicts))
        )
    found += [
        Feedback(
            f"check {facts.head} {each.name}", "A check failed:", f"{each.name}\n{each.description}\n{each.url}", each
        )
        for each in facts.checks
        if each.state == "failed"
    ]
    return [each for each in found if each.key not in pull.dismissed]


def write_prompt(pull: Pull, found: Sequence[Feedback], read_log: Callable[[Check], str]) -> tuple[str, list[str]]:
    """Return a prompt, and the keys of the feedback that it holds."""
    parts, keys = [f"Feedback on your pull request #{pull.number}, at commit {pull.head[:12]}. {quoting.NOTICE}"], []
    for each in found:
        if sum(map(len, parts)) > PROMPT_CHARS:
            break
        parts.append(f"{each.heading}\n{quoting.quote(each.quoted)}".rstrip())
        if each.check and (log := _NOISE.sub("", read_log(each.check)).strip()):
            log = cut[0] if (cut := _UP_TO_ERROR.match(log)) else log
            lines = quoting.quote("\n".join(log.splitlines()[-LOG_LINES:]))
            parts.append(f"From its log:\n{lines if len(lines) <= LOG_CHARS else '> …' + lines[-LOG_CHARS:]}")
        keys.append(each.key)
    pushing = "Rostra pushes your commits when you are done." if pull.tended else "The operator pushes."
    parts.append(
        f"Put right what needs it, and commit with `workspace_commit`. Do not push or reply on the forge: {pushing} "
        "If the cause is not in the code, change nothing and say so."
    )
    return "\n\n".join(parts), keys
