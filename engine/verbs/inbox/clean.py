from rostra.engine.context import Context
from rostra.engine.declaration.verb import Nothing, Plan, Result, mutation
from rostra.engine.delivery import prompt_queue, retention
from rostra.engine.system.text import format_count


class Cleaned(Result, kw_only=True):
    removed: int


@mutation(Nothing, Cleaned, "inbox:clean", examples=["rostra inbox clean -x"])
def verb(ctx: Context, request: Nothing) -> Plan[Cleaned]:
    """Remove finished and expired prompts from the list.

    Prompts that still wait, or whose delivery is unknown, stay.
    """

    def execute() -> Cleaned:
        removed = retention.delete_finished(ctx)
        return Cleaned(
            removed=removed, reason_code="inbox_cleaned", message=f"Removed {format_count(removed, 'prompt')}."
        )

    number = retention.count_finished(ctx)
    expired = len(prompt_queue.list_expired(ctx))
    lost = f"That drops the text of {format_count(expired, 'expired prompt')}." if expired else ""
    return Plan(f"remove {format_count(number, 'finished prompt')}", Cleaned(removed=number, message=lost), execute)
