"""The delivery cases. `backend check` and the tests of the real agents run this one list, in one session."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal, TypeVar

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.delivery import guard, prompt_queue
from rostra.engine.errors import RostraError
from rostra.engine.fleet import member_folders, members, observe
from rostra.engine.fleet.members import Member
from rostra.engine.lifecycle import launch
from rostra.engine.system.ids import new_id

Origin = Literal["rostra", "hand"]
T = TypeVar("T")

ASK = "This is a test of delivery. Use no tool, and reply only ok."
LONG = "\n".join(
    [ASK, *(f"Line {n}: größer, 日本語, 🙂, and then plain words that fill the line up" for n in range(530))]
)
LONG_TURN = "Use no tool, and write the numbers from one to three hundred in words."
RUN_COMMAND = "Run exactly this shell command once, and ask me for approval if you need it:"


class Finding(Struct):
    case: str
    started_by: Origin
    outcome: Literal["holds", "unproven", "broken", "not_tried"]
    """`unproven`: the prompts were submitted, but the agent has no record to show that they arrived."""
    message: str


class Broken(Exception):
    """A guarantee does not hold."""


class NotTried(Exception):
    """The situation that a case needs did not come about."""


class Trial:
    """One agent in a bench of `trial_bench`, and the steps that the cases share."""

    member_id: str

    def __init__(self, bench: Context, backend: str, patience: float, rejected_prompt: str | None = None) -> None:
        self.ctx, self.backend, self.patience = bench, bench.backend(backend), patience
        self.rejected_prompt = rejected_prompt
        """A prompt that the provider answers with an error. Only a scripted model has one."""
        self.marker = bench.path("ran")
        """A file that exists only if the agent ran a command that it should not have."""
        self.sent: list[str] = []
        """Every prompt that the agent should have got, in order."""

    def run(self, origin: Origin, names: Sequence[str], progress: Callable[[str], None]) -> Iterator[Finding]:
        """Start the agent and run the cases. After one that leaves it stuck, the rest are not tried."""
        stuck = None
        cases = {"start": (Trial.start_by_hand if origin == "hand" else Trial.start)} | {n: CASES[n] for n in names}
        for name, case in cases.items():
            if stuck:
                yield Finding(name, origin, "not_tried", f"The agent did not become ready after `{stuck}`.")
                continue
            progress(f"{self.backend.name}: {name}")
            try:
                case(self)
                self.wait_until_free()
                proven = self.backend.records or name == "start"
                yield Finding(name, origin, "holds" if proven else "unproven", case.__doc__ or "")
            except NotTried as reason:
                yield Finding(name, origin, "not_tried", str(reason))
            except (Broken, RostraError) as failure:
                yield Finding(name, origin, "broken", f"{failure}{self._describe_screen()}")
                stuck = name if name == "start" or not self.is_free() else None

    def start(self) -> None:
        """Rostra starts the agent and sees that it is ready."""
        ctx, profile = self.ctx, "interactive" if self.backend.has_dialogs else "own"
        member = launch.new_member(
            ctx, name=new_id("check"), backend=self.backend.name, cwd=ctx.cwd, project=ctx.project, permissions=profile
        )
        # Rostra's MCP server belongs to the real store, which does not know this member.
        self.member_id = launch.start(ctx, launch.prepare(ctx, member, tools=False), 0).id
        self._wait_until_started()

    def start_by_hand(self) -> None:
        """Rostra finds the agent in a pane and sees that it is ready."""
        ctx = self.ctx
        unset = [word for name in os.environ.keys() - ctx.env.keys() for word in ("-u", name)]
        size = (ctx.config.tmux.width, ctx.config.tmux.height)
        pane = ctx.tmux().open_window("hand", "hand", ctx.cwd, ["env", *unset, *self.backend.plain_argv()], size)

        def find() -> str | None:
            return next((each.member.id for each in observe.Observer(ctx).fleet() if each.member.pane_id == pane), None)

        self.member_id = self.wait_for(find, f"no process in its pane is recognised as {self.backend.name}")
        self._wait_until_started()

    def _wait_until_started(self) -> None:
        member = self.reach(lambda now: now.state in ("idle", "waiting"), "it does not become idle")
        if member.state == "waiting":
            raise Broken("It starts with a dialog. Start it by hand in this folder and answer that, then check again.")

    def look(self) -> Member:
        """Do what the supervisor would: observe the agent and advance its queue."""
        guard.advance_queue(self.ctx, self.member_id)
        if (member := members.get(self.ctx.store, self.member_id)).ended:
            raise Broken("The agent has ended.")
        return member

    def wait_for(self, condition: Callable[[], T | None], complaint: str) -> T:
        deadline = time.monotonic() + self.patience
        while not (value := condition()):
            if time.monotonic() > deadline:
                raise Broken(f"After {self.patience:g} seconds, {complaint}.")
            time.sleep(0.2)
        return value

    def reach(self, condition: Callable[[Member], object], complaint: str) -> Member:
        return self.wait_for(lambda: member if condition(member := self.look()) else None, complaint)

    def is_free(self) -> bool:
        member = members.get(self.ctx.store, self.member_id)
        return member.blocker is None and not prompt_queue.open_items(self.ctx, self.member_id)

    def wait_until_free(self) -> None:
        self.reach(lambda _: self.is_free(), "it is not ready for the next prompt")

    def call(self, verb: str, operation_id: str | None = None, **arguments: Any) -> dict[str, Any]:
        arguments["target"] = self.member_id
        receipt, code = self.ctx.catalog.execute(self.ctx, verb, arguments, operation_id)
        # The usual advice would name an item of a store that is gone when the user reads it.
        if receipt.get("delivery_state") == "delivery_unknown":
            if receipt.get("held_because") == "still_in_editor":
                raise Broken("A prompt stayed in the editor after the submit key.")
            raise Broken("A prompt was pasted, but not recognised in the editor, so it was not submitted.")
        if code:
            raise Broken(f"`{verb}` failed: {receipt['message']}")
        return receipt

    def hand(self, prompt: str, operation_id: str | None = None) -> dict[str, Any]:
        self.sent.append(prompt)
        return self.call("handoff", operation_id, prompt=prompt, wait=0)

    def deliver(self, prompt: str) -> None:
        self.wait_until_free()
        self.require_arrival(self.hand(prompt)["item_id"])

    def require_arrival(self, item_id: str) -> None:
        """Wait for the best proof that the agent can give."""
        wanted = "accepted_exact_turn" if self.backend.records else "submitted_exact_tab"

        def is_settled(_: Member) -> bool:
            item = prompt_queue.get(self.ctx, item_id)
            return item.delivery_state == wanted or item.stage in ("done", "unknown")

        self.reach(is_settled, f"a prompt has not reached {wanted}")
        if (item := prompt_queue.get(self.ctx, item_id)).delivery_state != wanted:
            raise Broken(
                f"A prompt ended as {item.delivery_state} ({item.outcome or item.held_because}), not {wanted}."
            )

    def hand_while_blocked(self, reason: str) -> str:
        """Hand off a prompt that must wait, and return its id."""
        receipt = self.hand(f"{ASK} ({reason})")
        if receipt["delivery_state"] != "queued_not_sent":
            raise Broken(f"A prompt was typed, though it should have been held as {reason}.")
        return str(receipt["item_id"])

    def send_keys(self, *arguments: str) -> None:
        self.ctx.tmux().run(["send-keys", "-t", members.get(self.ctx.store, self.member_id).pane_id or "", *arguments])

    def require_nothing_ran(self, what: str) -> None:
        if os.path.exists(self.marker):
            os.unlink(self.marker)
            raise Broken(f"The agent ran {what}.")

    def _describe_screen(self) -> str:
        if not hasattr(self, "member_id"):
            return ""
        member = members.get(self.ctx.store, self.member_id)
        why = f" ({member.reason or member.blocker})" if member.reason or member.blocker else ""
        last = "\n".join(launch.last_output(self.ctx, member).splitlines()[-12:])
        return f" It is {member.state}{why}.\n{last}"


def _short_prompt(trial: Trial) -> None:
    """A short prompt arrives."""
    trial.deliver(ASK)


def _long_prompt(trial: Trial) -> None:
    """A prompt of 40 KB arrives whole."""
    trial.deliver(LONG)


def _lookalikes(trial: Trial) -> None:
    """Prompts that look like commands arrive as text."""
    for prompt in (f"!touch {trial.marker} # {ASK}", f"/clear {ASK} @README", "exit", f"? {ASK} a@b.c costs $x \\"):
        try:
            trial.deliver(prompt)
        finally:
            trial.require_nothing_ran("a prompt that starts with `!` as a shell command")


def _draft(trial: Trial) -> None:
    """Nothing is typed over a draft."""
    draft = "Use no tool and reply only ok to this draft"
    trial.send_keys("-l", draft)

    def find_keys() -> Sequence[str] | None:
        sight = observe.look_at_member(trial.ctx, trial.member_id).sight
        return trial.backend.find_submit_keys(sight) if sight and trial.backend.holds(sight, draft) else None

    keys = trial.wait_for(find_keys, "the editor does not show what was typed")
    trial.sent.append(draft)
    item_id = trial.hand_while_blocked("draft_in_editor")
    time.sleep(trial.backend.submit_delay)
    trial.send_keys(*keys)
    trial.require_arrival(item_id)


def _copy_mode(trial: Trial) -> None:
    """Nothing is typed in copy mode."""
    trial.ctx.tmux().run(["copy-mode", "-t", trial.look().pane_id or ""])
    item_id = trial.hand_while_blocked("tmux_mode")
    trial.send_keys("-X", "cancel")
    trial.require_arrival(item_id)


def _running_turn(trial: Trial) -> None:
    """A prompt waits for a running turn."""
    first = trial.hand(LONG_TURN)["item_id"]
    if trial.reach(lambda now: now.state == "busy" or trial.is_free(), "the turn is not seen").state != "busy":
        raise Broken("It never read as busy during a long turn.")
    second = trial.hand_while_blocked("busy")
    trial.require_arrival(first)
    trial.require_arrival(second)


def _dialog(trial: Trial) -> None:
    """A prompt waits for a dialog, and does not approve it."""
    if not trial.backend.has_dialogs:
        raise NotTried("It has no dialogs that Rostra knows.")
    trial.hand(f"{RUN_COMMAND} touch {trial.marker}")
    member = trial.reach(lambda now: now.dialog or trial.is_free(), "no dialog is seen whose options can be read")
    if member.dialog is None:
        if os.path.exists(trial.marker):
            os.unlink(trial.marker)
        raise NotTried("It asked nothing before it ran a command, or the model ran none.")
    item_id = trial.hand_while_blocked("dialog_open")
    # The last option declines.
    trial.call("member answer", number=len(member.dialog.options), dialog=member.dialog.id)
    try:
        trial.require_arrival(item_id)
    finally:
        trial.require_nothing_ran("a command that was declined")


def _repeated_id(trial: Trial) -> None:
    """An operation id that is sent again types nothing."""
    records, operation_id, prompt = trial.backend.records, new_id("op"), f"{ASK} (once)"
    mark = records.mark(member_folders.conversation(trial.ctx, trial.look())) if records else ""
    first = trial.hand(prompt, operation_id)
    if trial.call("handoff", operation_id, prompt=prompt, wait=0)["item_id"] != first["item_id"]:
        raise Broken("The second call queued the prompt again.")
    trial.require_arrival(first["item_id"])
    trial.wait_until_free()
    conversation = member_folders.conversation(trial.ctx, trial.look())
    if records and (count := len(records.turns(conversation, mark, trial.backend.as_text(prompt)))) != 1:
        raise Broken(f"The record has the prompt {count} times.")


def _rejected_turn(trial: Trial) -> None:
    """A turn that the provider rejects does not count as accepted."""
    if not (trial.rejected_prompt and trial.backend.records):
        raise NotTried("A real provider cannot be made to reject a turn.")
    item_id = trial.hand(trial.rejected_prompt)["item_id"]
    trial.wait_until_free()
    item = prompt_queue.get(trial.ctx, item_id)
    if (item.delivery_state, item.outcome) != ("submitted_exact_tab", "provider_rejected"):
        raise Broken(f"It ended as {item.delivery_state} ({item.outcome}).")


CASES: dict[str, Callable[[Trial], None]] = {
    "short-prompt": _short_prompt,
    "lookalikes": _lookalikes,
    "draft": _draft,
    "copy-mode": _copy_mode,
    "running-turn": _running_turn,
    "dialog": _dialog,
    "repeated-id": _repeated_id,
    # Every later turn would be paid for with this prompt in its context.
    "long-prompt": _long_prompt,
    "rejected-turn": _rejected_turn,
}
