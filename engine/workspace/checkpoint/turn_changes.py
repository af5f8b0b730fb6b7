"""Tells a turn's changes from a person's before and after it, where no checkpoint was taken between them."""

import math
import os
from contextlib import suppress
from typing import NamedTuple

from rostra.engine.context import Context
from rostra.engine.errors import RostraError
from rostra.engine.fleet import member_folders, prompt_titles, transcript
from rostra.engine.fleet.members import Member
from rostra.engine.system.git import TreeChange
from rostra.engine.workspace.checkpoint import checkpoints
from rostra.engine.workspace.checkpoint.checkpoints import Checkpoint
from rostra.engine.workspace.worktrees import Worktree

HOOK_SECONDS = 2
"""For how long after its last answer an agent's hooks may still write."""
CLOCK_SECONDS = 0.05
"""How far a file's time may lag behind the clock."""
_EVENTS = """SELECT kind, at, json_extract(data, '$.item_id') FROM (SELECT * FROM events ORDER BY seq DESC LIMIT 5000)
    WHERE member_id = ? AND at > ?
    AND (kind IN ('prompt.typing', 'prompt.sent') OR kind = 'member.state' AND json_extract(data, '$.was') = 'busy')"""


class Turns(NamedTuple):
    """What a member has done since a checkpoint."""

    number: int
    title: str | None
    began: float
    ended: float
    """These two are infinite where they are not known."""


def find_turns(ctx: Context, member: Member, since: float) -> Turns | None:
    # A short turn may begin and end between two observations, and then only the record shows it.
    entries = []
    with suppress(RostraError):
        if (records := ctx.backend(member.backend).records) and member.session_id:
            tail = records.tail(member_folders.conversation(ctx, member), prompt_titles.SEARCH_CHARS)
            entries = [each for each in tail.entries if (each.at or 0) > since]
    prompts, seen = [each for each in entries if each.kind == "prompt"], ctx.store.rows(_EVENTS, member.id, since)
    typed = {item: at for kind, at, item in seen if kind == "prompt.typing"}
    if not (prompts or any(kind != "prompt.typing" for kind, *_ in seen)):
        return None
    starts = [*(each.at or 0 for each in prompts), *typed.values()]
    # From another machine, a turn's files may come long after its answer. They are here before its end is.
    ends = [(each.at or 0) + HOOK_SECONDS for each in entries[-1:] if each.kind == "answer" and not member.place]
    ends += [member.state_since] if member.state_since > max(starts, default=since) else []
    title = prompt_titles.make_title(transcript.sanitize_entry(prompts[-1]).text) if prompts else None
    # A prompt has an event for each step of its proof, and the last may come after the next checkpoint.
    number = max(1, len(prompts), len({item for kind, _, item in seen if kind == "prompt.sent" and item in typed}))
    return Turns(number, title, min(starts, default=-math.inf), min(ends, default=math.inf))


def keep_turns(ctx: Context, worktree: Worktree, last: Checkpoint, turns: Turns) -> None:
    """Add the checkpoint of the turns. Files that were written before or after them get checkpoints of their own."""
    with checkpoints.read_files(ctx, worktree) as files:
        changed = {each: _read_time(worktree, each) for each in files.git.compare(last.tree, files.tree)}
        before = [each for each, at in changed.items() if at < turns.began - CLOCK_SECONDS]
        after = [each for each, at in changed.items() if at > turns.ended]
        if before:
            tree = files.git.edit_tree(last.tree, {each.path: (each.new_mode, each.new_id) for each in before})
            earlier = files._replace(tree=tree, at=last.at, heads=(f"{last.commit}^@",))
            checkpoints.keep_snapshot(ctx, worktree, earlier, "edits")
        own = files._replace(tree=files.git.edit_tree(files.tree, {x.path: (x.old_mode, x.old_id) for x in after}))
        checkpoints.keep_snapshot(ctx, worktree, own, "turn", always=True, prompt=turns.title, turns=turns.number)
        if after:
            checkpoints.keep_snapshot(ctx, worktree, files, "edits")


def _read_time(worktree: Worktree, change: TreeChange) -> float:
    """Return when a file last changed. For a deleted one that is not known, and it counts as the turn's."""
    with suppress(OSError):
        return os.lstat(os.path.join(worktree.path, change.path)).st_ctime if int(change.new_mode) else math.nan
    return math.nan
