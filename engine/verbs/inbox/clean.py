import time

from rostra.engine.context import Context
from rostra.engine.declaration.verb import Nothing, Plan, Result, mutation
from rostra.engine.delivery.prompt_queue import ITEMS
from rostra.engine.system.text import count

# An item keeps its turn claimed while an older send is unproven, so that one turn cannot prove two prompts.
FINISHED = """(stage = 'waiting' AND expires_at < ?) OR (stage = 'done' AND NOT EXISTS (
    SELECT 1 FROM items AS other WHERE other.stage != 'done' AND other.turn_id IS NULL
    AND items.turn_id IS NOT NULL AND other.typed_at < items.finished_at))"""


class Cleaned(Result, kw_only=True):
    removed: int


@mutation(Nothing, Cleaned, "inbox:clean", examples=["rostra inbox clean -x"])
def verb(ctx: Context, request: Nothing) -> Plan[Cleaned]:
    """Remove finished and expired prompts from the list. Waiting and unknown ones stay."""

    def execute() -> Cleaned:
        removed = ITEMS.delete(ctx.store, FINISHED, time.time())
        return Cleaned(removed=removed, reason_code="inbox_cleaned", message=f"Removed {count(removed, 'prompt')}.")

    number = ITEMS.count(ctx.store, FINISHED, time.time())
    return Plan(f"remove {count(number, 'finished prompt')}", Cleaned(removed=number), execute)
