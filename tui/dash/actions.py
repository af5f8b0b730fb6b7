"""The actions of the dash. Each takes the ids of its members before a dialog opens, since rows may move."""

import sys
from collections.abc import Callable, Coroutine, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from rostra.engine.backends import IN_DEMO
from rostra.engine.verbs.dash import ENDED, MemberView, urgency_key
from rostra.tui.actions import Action
from rostra.tui.dash import answer_dialog, composer, mail, pull_requests, starter, tool_actions, work_actions
from rostra.tui.dash.rows import SORTS, Row
from rostra.tui.dash.search_dialog import search_and_resume
from rostra.tui.dialogs.text_page import make_result_page
from rostra.tui.verb_runner import Call

if TYPE_CHECKING:
    from rostra.tui.dash.pane import Dash

Test = Callable[[MemberView], str | None]
Work = Coroutine[Any, Any, object]
INBOX = ("deliver", "cancel_prompt", "resolve_prompt")
LIST_ONLY = ("mark", "mark_all", "sort", "tour", "resume", "fork", "new_member", "mail", "next_waiting")
"""The actions that are not on offer inside the review."""
LIST_FIRST = (
    "open",
    "prompt",
    "answer",
    "resume",
    "compare",
    "send_back",
    "next_review",
    "open_review",
    "new_member",
    "land",
)
REVIEW_FIRST = ("answer", "send_back", "land", "check_work", "undo", "discard")


def build_actions(dash: "Dash") -> list[Action]:
    members = _member_actions(dash)
    return [
        *members[:4],
        *work_actions.build_actions(dash),
        *pull_requests.build_actions(dash),
        *members[4:7],
        *tool_actions.build_actions(dash),
        *members[7:],
        *_view_actions(dash),
        *_inbox_actions(dash),
    ]


def choose_actions(dash: "Dash", every: list[Action]) -> list[Action]:
    """Order the actions for what is in view. The review's keys, and the inbox's, go first inside them."""
    every = [*every, *tool_actions.build_own_actions(dash)]
    if not dash.has_team:
        every = [action for action in every if action.id != "mail"]
    if dash.open_review:
        rest = [action for action in every if action.id not in LIST_ONLY + INBOX]
        return [*dash.review_actions, *_put_first(rest, REVIEW_FIRST)]
    return _put_first(every, INBOX + LIST_FIRST if dash.detail.tab == "inbox" else LIST_FIRST)


def _put_first(actions: list[Action], ids: Sequence[str]) -> list[Action]:
    return sorted(actions, key=lambda action: ids.index(action.id) if action.id in ids else len(ids))


def _member_actions(dash: "Dash") -> list[Action]:
    shell, fleet, verbs = dash.shell, dash.fleet, dash.shell.verbs

    def unless(test: Test = lambda _: None, *, marks: bool = False) -> Callable[[], str | None]:
        """Make a `why_not` from a test of a member. With `marks`, one marked member that passes is enough."""

        def reason() -> str | None:
            if dash.member is None:
                lack = f"No agent works in {fleet.selected.name}" if fleet.selected else "No member is selected"
                return f"{lack}. {shell.keymap.key('prompt' if fleet.selected else 'new_member')} starts one."
            reasons = [test(member) for member in (dash.members or [dash.member] if marks else [dash.member])]
            return reasons[0] if all(reasons) else None

        return reason

    def search() -> Work:
        return search_and_resume(shell)

    def running(member: MemberView) -> str | None:
        way = f"{shell.keymap.key('resume')} resumes it"
        return f"{member.name} is {member.state}; {way}." if member.state in ENDED else None

    def being(*states: str, lacking: str) -> Test:
        return lambda member: None if member.state in states else f"{member.name} is {member.state}: {lacking}."

    def selected() -> MemberView:
        assert dash.member
        return dash.member

    def form(verb: str, field: str) -> Work:
        return verbs.form(verb, {"target": selected().id}, selected().host, only=(field,))

    def each(verb: str) -> Work:
        return unmarking(verbs.confirm_each(verb, [Call({"target": m.id}, m.host) for m in dash.members]))

    async def unmarking(work: Work) -> None:
        if await work:
            fleet.marked.clear()
            dash.fleet_changed()

    def open_() -> Work | None:
        if dash.receipts.has_focus and (past := dash.receipts.selected):
            shown = {"status": past["status"], "message": "", **past["receipt"]}
            shown["delivery_state"] = past["delivery_state"]
            shell.ask(make_result_page(past["verb"], shown, {}, past["command"]))
            return None
        return attach(selected())

    async def attach(member: MemberView) -> None:
        beside = {"beside": True} if shell.placement == "sidebar" and not member.host else {}
        receipt, code = await verbs.run("attach", {"target": member.id, **beside}, member.host)
        if shell.placement == "popup" and not code and not receipt.get("terminal_argv"):
            shell.exit()

    def can_be_prompted(row: Row) -> str | None:
        if row.member and row.member.held_because == "in_background":
            return (
                f"{row.name} runs in the background, where Rostra cannot type. {shell.keymap.key('open')} goes there."
            )
        return f"{row.name} is still being set up." if row.setup == "running" and not row.member else None

    def prompt() -> Work:
        if dash.member is None:
            return starter.start_member(dash, dash.row)
        # It opens for one that has ended too, or the text that follows would run as keys.
        return unmarking(
            composer.compose_prompt(shell, [each for each in dash.members if not running(each)] or [selected()])
        )

    def answerable(member: MemberView) -> str | None:
        if member.state == "waiting" and not member.dialog_id:
            return f"This dialog can be answered only in its pane: {shell.keymap.key('open')} goes there."
        return being("waiting", lacking="no dialog is open")(member)

    def answer() -> Work:
        return answer_dialog.answer_member(shell, selected())

    async def see(members: Sequence[MemberView]) -> bool:
        for member in members:
            await verbs.run("member seen", {"target": member.id}, member.host)
        return True

    async def fork(member: MemberView) -> None:
        """Start a fork and select it, so that the next key goes to it."""
        given, only = {"target": member.id}, ("name", "worktree", "permissions", "model")
        outcome = await verbs.form(
            "fork", given, member.host, only=only, agreed=lambda each: dash.expect(each.get("name"))
        )
        dash.arrived(outcome.receipt.get("member_id") if outcome and not outcome.exit_code else None)

    def new(*, expanded: bool = False) -> Work:
        return starter.start_member(dash, expanded=expanded)

    async def read_mail() -> None:
        await mail.show_mail(shell)

    def reading() -> bool:
        return dash.receipts.has_focus and dash.receipts.selected is not None

    def label(word: str) -> Callable[[], str]:
        return lambda: f"{word} {len(dash.members)}" if fleet.marked else word

    def resumable(member: MemberView) -> str | None:
        gone = member.id in shell.poller.board.folder_gone
        return (
            f"The folder of {member.name} was removed; {shell.keymap.key('restore')} restores it."
            if gone
            else has_ended(member)
        )

    has_ended = being(*ENDED, lacking="it is still running")
    ended = unless(has_ended, marks=True)
    return [
        Action(
            "open",
            lambda: "receipt" if reading() else "attach",
            "Go to its pane; on a receipt, read it",
            open_,
            lambda: None if reading() else unless(running)(),
            footer=True,
        ),
        Action(
            "prompt",
            label("prompt"),
            "Write a prompt",
            prompt,
            work_actions.require_row(dash, can_be_prompted),
            lambda: not unless(running, marks=True)(),
        ),
        Action("answer", "answer", "Answer its dialog", answer, unless(answerable), footer=True),
        Action(
            "resume",
            label("resume"),
            "Bring it back in its conversation",
            partial(each, "resume"),
            unless(resumable, marks=True),
            True,
        ),
        Action("search_history", "search", "Search every past conversation, and resume one", search),
        Action("mail", "mail", "Read your own mail", read_mail, footer=lambda: "operator" in shell.poller.board.mail),
        Action("new_member", "new", "Start an agent on a prompt", new, footer=True),
        Action(
            "next_waiting",
            "next waiting",
            "Go to the next member that needs you",
            lambda: _select_next_waiting(dash),
            lambda: None if _members_needing_attention(dash) else "No member is waiting for you.",
            footer=True,
        ),
        Action(
            "interrupt",
            label("interrupt"),
            "End its running turn",
            partial(each, "member interrupt"),
            unless(being("busy", lacking="there is no turn to interrupt"), marks=True),
            footer=True,
        ),
        Action(
            "fork", "fork", "Start a member on a copy of its conversation", lambda: fork(selected()), unless(), True
        ),
        Action(
            "stop",
            label("stop"),
            "Stop it; it can be resumed",
            partial(each, "member stop"),
            unless(running, marks=True),
            True,
        ),
        Action("delete", label("delete"), "Forget one that has ended", partial(each, "member delete"), ended, True),
        Action("new_by_form", "new with options", "Start an agent, with the options open", partial(new, expanded=True)),
        Action("rename", "rename", "Give it another name", partial(form, "member rename", "name"), unless()),
        Action(
            "exec", "run command", "Run a shell command in it", partial(form, "member exec", "command"), unless(running)
        ),
        Action(
            "seen",
            "seen",
            "Clear the ★ of a finished turn",
            lambda: unmarking(see([member for member in dash.members if member.unseen])),
            unless(lambda member: None if member.unseen else f"{member.name} has no unseen turn.", marks=True),
            waits=True,
        ),
        Action(
            "resume_all",
            "resume all",
            "Bring back every lost member",
            lambda: verbs.confirm("resume", {"all": True}),
            lambda: None if shell.poller.board.cut_off else "No member was cut off.",
        ),
    ]


def _members_needing_attention(dash: "Dash") -> list[MemberView]:
    return sorted((each for each in dash.fleet.members if each.state == "waiting" or each.unseen), key=urgency_key)


def _select_next_waiting(dash: "Dash") -> None:
    ids, at = [member.id for member in _members_needing_attention(dash)], dash.fleet.selected_id
    dash.fleet.select(ids[(ids.index(at) + 1) % len(ids) if at in ids else 0])


def _inbox_actions(dash: "Dash") -> list[Action]:
    shell, detail = dash.shell, dash.detail

    def unless(stage: str, lacking: str) -> str | None:
        if detail.tab == "inbox":
            detail.catch_up()
        else:
            return f"This is for the inbox tab; {shell.keymap.key('next_tab')} goes through the tabs."
        return None if (item := detail.inbox.selected) and item["stage"] == stage else lacking

    def on_item(flow: Callable[..., Work], verb: str, name: str = "id", kind: str = "item") -> Work:
        return flow(verb, {name: dash.selection()[kind]}, dash.selection()["on_host"])

    waiting = partial(unless, "waiting", "The selected prompt is not waiting.")
    unknown = partial(unless, "unknown", "Only a prompt whose delivery is unknown needs settling.")
    confirm, form = shell.verbs.confirm, partial(shell.verbs.form, only=("as",))
    return [
        Action(
            "deliver",
            "deliver",
            "Inbox: try the next prompt now",
            partial(on_item, confirm, "inbox deliver", "target", "member"),
            waiting,
            True,
        ),
        Action(
            "cancel_prompt",
            "cancel",
            "Inbox: drop a waiting prompt",
            partial(on_item, confirm, "inbox cancel"),
            waiting,
            True,
        ),
        Action(
            "resolve_prompt",
            "resolve",
            "Inbox: settle an unknown delivery",
            partial(on_item, form, "inbox resolve"),
            unknown,
            True,
        ),
    ]


def _view_actions(dash: "Dash") -> list[Action]:
    fleet, detail = dash.fleet, dash.detail

    def tab(step: int) -> None:
        if dash.shell.tiny and not dash.has_class("-zoomed"):
            dash.zoom(True)
        else:
            detail.next_tab(step)

    def sort() -> None:
        orders = list(SORTS)
        fleet.order = orders[(orders.index(fleet.order) + 1) % len(orders)]
        dash.fleet_changed()

    def mark(everyone: bool) -> None:
        if everyone:
            listed = {row.id for row in fleet.values}
            fleet.marked = set() if listed <= fleet.marked else listed
        else:
            fleet.toggle_mark()
        dash.fleet_changed()

    def nobody() -> str | None:
        return None if fleet.selected else "No member is selected."

    return [
        Action("next_tab", "next tab", "Next tab", partial(tab, 1), nobody, footer=True),
        Action("previous_tab", "previous tab", "Previous tab", partial(tab, -1), nobody),
        Action(
            "zoom",
            "zoom",
            "Give the tab the whole screen",
            lambda: dash.zoom(not dash.has_class("-zoomed")),
            nobody,
            True,
        ),
        Action("mark", "mark", "Mark it, to act on several at once", partial(mark, False), nobody, footer=True),
        Action("mark_all", "mark all", "Mark all that are listed, or none", partial(mark, True), nobody),
        Action("sort", "sort", "Sort by urgency, name, change, context or cpu", sort),
        Action(
            "tour",
            "tour",
            "Take the demo's tour, then come back",
            lambda: dash.shell.verbs.hand_over([sys.executable, "-P", "-m", "rostra.cli", "demo"], {}),
            lambda: "This is the tour." if IN_DEMO else None,
            footer=lambda: not dash.shell.poller.members,
            waits=True,
        ),
    ]
