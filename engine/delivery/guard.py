"""Type queued text into a pane safely. This is the only way by which text reaches a pane.

It holds the pane's lock, observes the pane before typing, checks it again before pressing the agent's submit key, and
confirms afterwards that the editor let go of the text.
"""

import shlex
import time
from collections.abc import Iterator, Sequence

from rostra.engine.backends.base import Backend, Sight
from rostra.engine.context import Context
from rostra.engine.delivery import prompt_queue, proof, rejections, remote_typing
from rostra.engine.delivery.prompt_queue import QueueItem
from rostra.engine.errors import Refused, Unavailable
from rostra.engine.fleet import members, observe
from rostra.engine.fleet.members import Member
from rostra.engine.fleet.observe import Observation
from rostra.engine.fleet.state_rules import TYPING_SECONDS

SECOND_LOOK_SECONDS = 20.0
RELEASE_SECONDS = 10.0
"""How long an editor may keep its text after the submit key."""
MENU_SECONDS = 3.0
"""How long a menu may take to offer the slash command that the editor shows."""
BYTES_PER_SECOND = 2000
"""The slowest that we expect an editor to take in a paste."""


def require_alive(member: Member) -> None:
    if member.ended:
        why = f" ({member.reason})" if member.reason else ""
        message = f"{member.name} is {member.state}{why}, so nothing was typed. Try `rostra resume {member.id}`."
        raise Refused("target_not_alive", message, next_action="resume_target", target=member.name, member_id=member.id)
    require_typable(member)


def require_typable(member: Member) -> None:
    if member.background_id and not member.ended:
        way = f"Type there yourself with `rostra attach {member.name}`, or stop and resume it to give it a pane."
        raise Refused("in_background", f"{member.name} runs in the background, where Rostra cannot type. {way}")


def queue_hold_reason(queue: list[QueueItem]) -> str | None:
    """Return why these open items hold up a later one, or None if there are none."""
    stages = {item.stage for item in queue}
    order = (("unknown", "unknown_delivery"), ("waiting", "earlier_prompt"), ("typing", "earlier_prompt"))
    return next((reason for stage, reason in order if stage in stages), "turn_not_ended" if queue else None)


def hold_reason(member: Member, before: list[QueueItem]) -> str | None:
    """Return why an item queued behind `before` would wait, going by the last observation."""
    earlier = queue_hold_reason(before)
    # One that is being put to sleep may still be seen on its way out.
    return earlier if earlier == "unknown_delivery" else "asleep" if member.asleep else member.blocker or earlier


def advance_queue(ctx: Context, member_id: str, *, patience: float = 0, fresh: bool = True) -> None:
    """Update the items that were already typed, then type the next one if nothing blocks it.

    `patience` bounds the wait for the pane's lock. Without `fresh`, a pane last seen blocked is not observed again.
    """
    with ctx.locks.attempt(members.pane_lock(member_id), patience) as got:
        if not got:
            return
        began = time.time()
        look = observe.look_at_member(ctx, member_id) if fresh else None
        member = look.member if look else members.get(ctx.store, member_id)
        before = prompt_queue.open_items(ctx, member_id)
        queue = [item for each in before if (item := _settle_item(ctx, each, member)).stage != "done"]
        if queue and remote_typing.can_send_again(ctx, queue[0], member):
            remote_typing.send_item(ctx, queue[0], member)
            return
        if queue and _can_take_up_again(ctx, queue[0], member):
            _take_up_again(ctx, queue[0], observe.look_at_member(ctx, member_id))
            return
        held = None
        # `prompt_pending` ends with the item before this one.
        clear = member.blocker is None or member.reason_code == "prompt_pending"
        if queue and queue[0].stage == "waiting" and clear:
            prepared = ctx.before_turn and ctx.before_turn(ctx, member)
            # A look from before we read the record is no longer fresh.
            if look is None or prepared or any(item.stage != "waiting" for item in before):
                look = observe.look_at_member(ctx, member_id)
            member = look.member
            held = member.blocker or _type_item(ctx, queue[0], look, began - TYPING_SECONDS)
            queue = prompt_queue.open_items(ctx, member_id)
        for index, item in enumerate(queue):
            if item.stage == "waiting":
                prompt_queue.update_item(ctx, item, held_because=hold_reason(member, queue[:index]) or held)


def _can_take_up_again(ctx: Context, item: QueueItem, member: Member) -> bool:
    """Return whether Rostra's own words to a worker were cut off, and the agent's record has long lacked them.

    No person would know of these, so none would come to settle them.
    """
    if item.stage != "unknown" or item.held_because or not member.role or member.state != "idle":
        return False
    # Only the record of a known conversation can show that the words did not arrive.
    if item.mark is None or not item.session_id:
        return False
    is_own = (item.key or "").startswith("rostra:") or prompt_queue.is_first(ctx, item)
    return is_own and time.time() - max(item.typed_at or 0, member.state_since) > proof.UNPROVEN_SECONDS


def _take_up_again(ctx: Context, item: QueueItem, look: Observation) -> None:
    """Queue an item again if the editor is empty, or submit it if that holds it and no one has pressed a key since."""
    member, pane, sight = look
    if member.place:
        # It was meant for an agent that has since been replaced, and a guest never types the same item twice.
        prompt_queue.update_item(ctx, item, stage="waiting", delivery_state="queued_not_sent", typed_at=None)
    if not (pane and sight and sight.process.in_foreground()):
        return
    backend = ctx.backend(member.backend)
    if backend.look(sight).editor == "empty":
        prompt_queue.update_item(ctx, item, stage="waiting", delivery_state="queued_not_sent", typed_at=None)
    elif _holds_item(backend, sight, item, backend.as_text(item.body)) and (keys := backend.find_submit_keys(sight)):
        item, pressed_at = prompt_queue.update_item(ctx, item, held_because="still_in_editor"), time.time()
        if ctx.tmux(member.socket).press(pane, keys, (item.typed_at or 0) - 1) and _wait_for_release(ctx, item, look):
            prompt_queue.mark_sent(ctx, item, pressed_at)
    else:
        prompt_queue.update_item(ctx, item, held_because="draft_in_editor")


def settle_open_items(ctx: Context, member: Member) -> None:
    """Bring the member's open items up to date, and type nothing. The caller must hold the pane's lock."""
    for item in prompt_queue.open_items(ctx, member.id):
        _settle_item(ctx, item, member)


def _settle_item(ctx: Context, item: QueueItem, member: Member) -> QueueItem:
    if item.stage == "typing":
        # We hold the lock, so whoever was typing has died.
        item = prompt_queue.update_item(ctx, item, stage="unknown")
    if item.stage != "waiting":
        settled = proof.collect(ctx, item, member)
        if settled.outcome == "hook_rejected" and not member.ended:
            rejections.clear_returned_prompt(ctx, item, member)
        return rejections.check_screen(ctx, settled, member)
    if item.expires_at and item.expires_at < time.time():
        return prompt_queue.finish(ctx, item, "expired", body=item.body if item.kind == "prompt" else "")
    return item


def _type_item(ctx: Context, item: QueueItem, look: Observation, quiet_since: float) -> str | None:
    """Type and submit an item. Return why nothing was typed, if so.

    A key that a person pressed after `quiet_since` may not show in `look` yet.
    """
    member, pane, sight = look
    if member.place:
        return remote_typing.type_item(ctx, item, member)
    if pane is None or sight is None:
        return "state_unknown"
    if not sight.process.in_foreground():
        return "not_in_foreground"
    backend, tmux = ctx.backend(member.backend), ctx.tmux(member.socket)
    if member.notes and item.kind == "prompt":
        item = prompt_queue.add_notes(ctx, item)
    keys, text = backend.shell_input(item.body) if item.kind == "command" else ([], backend.as_text(item.body))
    if item.kind == "slash":
        # The name goes first and alone, so that the agent's menu shows whether it knows it.
        text = item.body.split()[0]
    if not (submit_keys := backend.find_submit_keys(sight)):
        return "no_submit_key"
    pieces, between = backend.pieces(text, sight.screen), backend.keys_between_pastes
    item = prompt_queue.mark_typing(ctx, item, member, member.session_id if member.session_sure else None)
    if item.stage != "typing":
        return None
    try:
        first, *rest = [*([shlex.quote(path)] for path in item.images), pieces]
        if not (tmux.press(pane, keys, quiet_since) if keys else tmux.paste(pane, first, quiet_since, between)):
            prompt_queue.update_item(ctx, item, stage="waiting", delivery_state="queued_not_sent", typed_at=None)
            return observe.look_at_member(ctx, member.id).member.blocker or "person_typing"
        pasted = not keys or tmux.paste(pane, pieces, quiet_since, between)
        # An agent reads an image in its own time, and would put it after text that came meanwhile.
        for count, paste in enumerate(rest, 1):
            pasted = pasted and _wait_for_images(ctx, look, count) and tmux.paste(pane, paste, quiet_since, between)
        if item.kind == "slash":
            if (offered := _wait_for_menu(ctx, look, text)) is False and _erase_name(ctx, look, text):
                prompt_queue.finish(ctx, item, "unknown_command", delivery_state="queued_not_sent")
                return None
            pasted = bool(offered)
            if pasted and (arguments := item.body.removeprefix(text)):
                # The last space closes any menu that the last word opens.
                text += f"{arguments} "
                pasted = tmux.paste(pane, backend.pieces(f"{arguments} ", sight.screen), quiet_since)
        if pressed_at := pasted and _submit(ctx, item, look, text, submit_keys):
            if item.kind == "slash" and text == item.body and _was_completed(ctx, look, text):
                pressed_at = _submit(ctx, item, look, f"{text} ", submit_keys) or pressed_at
            if _wait_for_release(ctx, item, look):
                prompt_queue.mark_sent(ctx, item, pressed_at)
                return None
            item = prompt_queue.update_item(ctx, item, stage="unknown", held_because="still_in_editor")
    except Unavailable:
        pass
    prompt_queue.update_item(ctx, item, stage="unknown")
    return None


def _watch_screen(ctx: Context, look: Observation, seconds: float, pause: float) -> Iterator[Sight]:
    """Yield new snapshots of the pane, at growing intervals, while its agent runs and for at most `seconds`."""
    member, pane, first = look
    assert pane and first
    tmux, deadline = ctx.tmux(member.socket), time.monotonic() + seconds
    while time.monotonic() < deadline and first.process.running():
        time.sleep(pause)
        pause = min(pause * 1.5, 0.25)
        if screen := tmux.screens([pane.id]).get(pane.id):
            yield Sight(screen, first.process, first.conversation)


def _wait_for_images(ctx: Context, look: Observation, count: int) -> bool:
    """Return whether the editor comes to hold that many images and nothing else."""
    backend = ctx.backend(look.member.backend)
    return any(
        backend.holds_with_images(sight, count, "") for sight in _watch_screen(ctx, look, SECOND_LOOK_SECONDS, 0.02)
    )


def _wait_for_menu(ctx: Context, look: Observation, name: str) -> bool | None:
    """Return whether the agent's menu offers the command whose name was pasted. None if the editor lacks the name."""
    backend, shown_at = ctx.backend(look.member.backend), None
    for sight in _watch_screen(ctx, look, SECOND_LOOK_SECONDS, 0.02):
        if (state := backend.read_slash_command(sight, name)) == "chosen":
            return True
        shown_at = (shown_at or time.monotonic()) if state == "shown" else None
        if shown_at and time.monotonic() - shown_at > MENU_SECONDS:
            return False
    return None


def _erase_name(ctx: Context, look: Observation, name: str) -> bool:
    """Take a command's name out of the editor, where it was just seen alone. Return whether the editor is empty."""
    assert look.pane
    backend, tmux = ctx.backend(look.member.backend), ctx.tmux(look.member.socket)
    return tmux.press(look.pane, ["BSpace"] * len(name), time.time() - TYPING_SECONDS) and any(
        backend.look(sight).editor == "empty" for sight in _watch_screen(ctx, look, RELEASE_SECONDS, 0.03)
    )


def _was_completed(ctx: Context, look: Observation, name: str) -> bool:
    """Return whether the submit key only closed the menu, as it does for a command that may take arguments."""
    backend, shown_at = ctx.backend(look.member.backend), None
    for sight in _watch_screen(ctx, look, RELEASE_SECONDS, 0.03):
        if backend.holds(sight, f"{name} "):
            shown_at = shown_at or time.monotonic()
            if time.monotonic() - shown_at > 1:
                return True
        elif backend.read_slash_command(sight, name) == "absent":
            break
    return False


def _holds_item(backend: Backend, sight: Sight, item: QueueItem, text: str) -> bool:
    """Return whether the submit key would now send `text`, as what the item is."""
    if item.kind == "slash" and " " not in text:
        return backend.read_slash_command(sight, text) == "chosen"
    if item.kind == "command":
        return backend.holds_shell(sight, item.body)
    return backend.holds_with_images(sight, len(item.images), text) if item.images else backend.holds(sight, text)


def _submit(ctx: Context, item: QueueItem, look: Observation, text: str, keys: Sequence[str]) -> float | None:
    """Press the submit keys once the editor shows our text and no key of a person can be on its way there.

    Return when they were pressed, if they were.
    """
    member, pane, _ = look
    assert pane
    backend, tmux = ctx.backend(member.backend), ctx.tmux(member.socket)
    pasted_at = looked_at = time.time()
    shown_at = None
    for sight in _watch_screen(ctx, look, SECOND_LOOK_SECONDS + len(text) / BYTES_PER_SECOND, 0.005):
        quiet_since, looked_at = looked_at - TYPING_SECONDS, time.time()
        held = _holds_item(backend, sight, item, text)
        shown_at = (shown_at or time.monotonic()) if held else None
        settled = shown_at is not None and time.monotonic() - shown_at >= backend.submit_delay
        ready = settled and sight.process.running() and not sight.process.suspended()
        if ready and tmux.press(pane, keys, quiet_since):
            return looked_at
        # The editor is theirs now. Should it show our text later, they may have sent it and called it back.
        now = None if held or looked_at - pasted_at < 0.5 else tmux.panes().get(pane.id)
        if now and not now.in_mode and pasted_at - 1 < (now.key_at or 0) <= time.time():
            return None
    return None


def _wait_for_release(ctx: Context, item: QueueItem, look: Observation) -> bool:
    """Return whether the editor let go of the text after the submit key."""
    backend = ctx.backend(look.member.backend)
    for sight in _watch_screen(ctx, look, RELEASE_SECONDS, 0.03):
        reading = backend.look(sight)
        # Without a record, a screen that is not the editor is all the evidence that there can be.
        left = reading.state == "unknown" and item.mark is None
        # A slash command may open a menu of its own.
        if item.kind == "slash" and reading.editor != "draft":
            left = backend.read_slash_command(sight, item.body) == "absent"
        if left or reading.editor == "empty" or reading.state in ("busy", "waiting", "limited"):
            return True
        # A person may have begun the next draft already, or a hook may have put the prompt back.
        if proof.find_turn(ctx, item, look.member) or backend.shows_rejection(sight, backend.as_text(item.body)):
            return True
    return look.sight is not None and not look.sight.process.running()
