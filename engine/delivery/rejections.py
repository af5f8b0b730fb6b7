"""Notice that a hook rejected a prompt, and take that prompt out of the queue's way."""

import time

from rostra.engine.context import Context
from rostra.engine.delivery import prompt_queue
from rostra.engine.delivery.prompt_queue import QueueItem
from rostra.engine.fleet import observe
from rostra.engine.fleet.members import Member

NOTICE_SECONDS = 0.5
"""How long a prompt goes without a record before the screen is searched for a rejection."""
RETURN_SECONDS = 2
"""How long an agent may take to put a rejected prompt back in its editor."""


def check_screen(ctx: Context, item: QueueItem, member: Member) -> QueueItem:
    """Finish a submitted prompt that has no record if the screen says that a hook rejected it."""
    unrecorded = item.stage == "sent" and item.mark is not None and item.turn_id is None
    backend = ctx.backend(member.backend)
    resting = member.state == "idle" or (backend.idle_during_hooks and not member.ended)
    if not (unrecorded and resting and time.time() - (item.typed_at or 0) > NOTICE_SECONDS):
        return item
    sight = observe.look_at_member(ctx, member.id).sight
    rejected = sight and backend.shows_rejection(sight, backend.as_text(item.body))
    return prompt_queue.finish(ctx, item, "hook_rejected") if rejected else item


def clear_returned_prompt(ctx: Context, item: QueueItem, member: Member) -> None:
    """Empty the editor if the agent put the rejected prompt back, and no one has pressed a key there since."""
    backend, deadline = ctx.backend(member.backend), time.monotonic() + RETURN_SECONDS
    text = backend.as_text(item.body)
    while backend.clear_keys and time.monotonic() < deadline:
        _, pane, sight = observe.look_at_member(ctx, member.id)
        if (
            pane
            and sight
            and backend.holds_with_images(sight, len(item.images), text)
            and sight.process.in_foreground()
        ):
            ctx.tmux(member.socket).press(pane, backend.clear_keys, (item.typed_at or 0) - 1)
            return
        time.sleep(0.1)
