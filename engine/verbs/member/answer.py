from typing import Annotated

from msgspec import Struct

from rostra.engine.backends.values import Dialog
from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Plan, Target, mutation
from rostra.engine.delivery import key_presses
from rostra.engine.errors import OutcomeUnknown, Refused, Usage
from rostra.engine.fleet import targets
from rostra.engine.fleet.members import Member
from rostra.engine.fleet.results import MemberResult, about


class Request(Struct):
    target: Target
    number: Annotated[int | None, arg("The option, counted from 1.", positional=True, least=1)] = None
    dialog: Annotated[str | None, arg("The dialog's id, from the dry run.", metavar="ID")] = None


class Answer(MemberResult, kw_only=True):
    dialog_id: str
    number: int | None = None
    question: str | None = None
    """The dialog's question. Like `options` and `text`, it is given only in a dry run."""
    options: list[str] = []
    text: str | None = None


def _require_dialog(member: Member, request: Request) -> Dialog:
    """Return the member's open dialog, after checking the request's dialog id and option against it."""
    if member.dialog is None:
        cannot = f"Its dialog cannot be answered from here: `rostra attach {member.name}`."
        raise Refused(
            "no_dialog",
            f"{member.name} is {member.state}. {cannot if member.state == 'waiting' else 'No dialog is open.'}",
        )
    if request.dialog not in (None, member.dialog.id):
        message = f"{member.name} now shows another dialog, so no key was pressed. Read it with a dry run."
        raise Refused("dialog_changed", message, next_action="preview_again", dialog_id=member.dialog.id)
    if (request.number or 1) > len(member.dialog.options):
        raise Usage("no_such_option", f"That dialog has only {len(member.dialog.options)} options.")
    return member.dialog


@mutation(
    Request,
    Answer,
    "dialog:answer",
    examples=["rostra member answer billing", "rostra member answer billing 1 --dialog dg-5c1f0a77e2 -x"],
)
def verb(ctx: Context, request: Request) -> Plan[Answer]:
    """Answer a member's dialog by choosing one of its options.

    The dry run lists the options and gives the dialog's id. If another dialog is open when you answer, no key is
    pressed.
    """
    if (member := targets.resolve(ctx, request.target)).place and not member.ended:
        return key_presses.plan_elsewhere(
            ctx, member, "member answer", request, Answer, f"answer {member.name}'s dialog"
        )
    member = key_presses.require_reachable(ctx, member).member
    dialog, number = _require_dialog(member, request), request.number
    needed = f"`rostra member answer {request.target} {number or 'NUMBER'} --dialog {dialog.id} -x`"

    def execute() -> Answer:
        if number is None or request.dialog is None:
            raise Usage("dialog_id_required", f"Read the dialog with a dry run, then answer it: {needed}.")
        backend = ctx.backend(member.backend)
        after, closed = key_presses.press(
            ctx,
            member,
            lambda now: backend.answer_keys(_require_dialog(now, request), number),
            lambda now: now.dialog is not None and now.dialog.id == dialog.id,
            pause=key_presses.DIALOG_PAUSE_SECONDS,
            aimed=lambda now: now.dialog is not None and now.dialog.selected in (None, number),
        )
        if not closed:
            message = (
                f"The keys were pressed, but {member.name} shows the same dialog. Look at it before you answer again."
            )
            raise OutcomeUnknown("dialog_still_open", message, **about(after), session_mutated=True)
        return Answer(
            **about(after),
            reason_code="dialog_answered",
            next_action="observe_target",
            message=f"Chose option {number} for {member.name}.",
            dialog_id=dialog.id,
            number=number,
            session_mutated=True,
        )

    listed = [f"{'>' if at == number else ' '} {at}. {option}" for at, option in enumerate(dialog.options, 1)]
    preview = Answer(
        **about(member),
        message="" if request.dialog and number else f"Answer with {needed}.",
        dialog_id=dialog.id,
        number=number,
        question=dialog.question,
        options=list(dialog.options),
        text="\n".join([dialog.question, "", *listed]),
    )
    return Plan(f"choose {f'option {number}' if number else 'an option'} in {member.name}'s dialog", preview, execute)
