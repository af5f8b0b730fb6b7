"""A running Codex's state: read from the screen, and corrected by what only its process and rollouts show."""

import time

from msgspec.structs import replace

from rostra.engine.backends.base import Sight
from rostra.engine.backends.codex import rollouts, screen, threads
from rostra.engine.backends.codex.threads import Thread
from rostra.engine.backends.jsonl import dig
from rostra.engine.backends.values import Reading

FIRST_FRAME_SECONDS = 5
START_SECONDS = 30
FIRST_PROMPT_SECONDS = 120
UNDATED_LIMIT_SECONDS = 15 * 60
"""How long a limit that names no reset time holds prompts back."""


def read_state(sight: Sight, now: float | None = None) -> Reading:
    now = now or time.time()
    reading, title = screen.read_state(sight.screen), screen.parse_title(sight.screen)
    known = sight.conversation.session_id
    if reading.state in ("busy", "waiting") and known and title.thread and known.startswith(title.thread):
        # A busy pane changes all the time, and listing the agent's open files is most of the cost of a look.
        return replace(reading, session_id=known)
    shown, opened = threads.find_shown_and_open(sight, title)
    born = sight.process.created_at

    if shown and shown.head and shown.subagent:
        reading = replace(reading, session_id=shown.head.root, editor="unknown")
        return (
            replace(reading, state="unknown", reason="showing a subagent or side chat")
            if reading.state == "idle"
            else reading
        )
    unfamiliar = reading is screen.UNFAMILIAR_SCREEN
    reading = replace(reading, session_id=shown.id if shown else None)
    # Until its first frame, the pane is blank or still shows the shell.
    first_frame = FIRST_FRAME_SECONDS if sight.screen.text.strip() else START_SECONDS
    if unfamiliar and not shown and now - born < first_frame:
        return replace(reading, state="starting", reason="loading")
    if reading.state != "idle":
        return reading

    # What a rollout says of the time before this process, such as a turn cut off by a crash, is over.
    def current(thread: Thread) -> bool:
        return thread.standing.started_at >= born - 1

    if any(each.standing.running and current(each) for each in _possibly_busy_threads(sight, shown, opened, title)):
        return replace(reading, state="busy")
    if "--" in sight.process.argv and now - born < FIRST_PROMPT_SECONDS:
        # The screen was captured before the rollout was read, so its title may be from before the turn.
        if shown and shown.standing.running and current(shown):
            return replace(reading, state="busy")
        recorded = shown or "--no-daemon" in sight.process.argv
        if recorded and not any(map(current, opened)) and not screen.shows_hook_rejection(sight.screen):
            return replace(reading, state="starting", reason="first prompt not yet sent")

    if shown and (limit := shown.standing.limit) and (met_at := rollouts.time_of(limit) or 0) >= born:
        notice = dig(limit, "payload", "error", "message", kind=str) or ""
        until = shown.standing.resets_at or screen.reset_time(notice, met_at)
        if now < (until or met_at + UNDATED_LIMIT_SECONDS):
            return replace(reading, state="limited", reason="usage limit", limited_until=until)
    elif not shown and (notice := screen.limit_notice(sight.screen)):
        until = screen.reset_time(notice, now)
        if until is None or now < until:
            return replace(reading, state="limited", reason="usage limit", limited_until=until)
    return reading


def _possibly_busy_threads(
    sight: Sight, shown: Thread | None, opened: list[Thread], title: screen.Title
) -> list[Thread]:
    """Return the threads whose work the title does not show: subagents, and any thread if the user turned the spinner
    off.
    """
    subagents = [(each, head) for each in opened if (head := each.head) and head.subagent]
    if shown:
        return [each for each, head in subagents if head.root == shown.id] + ([] if title.run_state else [shown])
    if screen.has_subagents(sight.screen):
        return [each for each, head in subagents if head.cwd == sight.conversation.cwd]
    return []
