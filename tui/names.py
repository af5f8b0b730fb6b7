"""What a field of each kind can name, for the palette and for suggestions in forms."""

from rostra.engine.core.context import Context

KINDS = {
    "member": "SELECT name, state FROM members ORDER BY name",
    "item": "SELECT id, stage FROM items WHERE stage != 'done'",
}


def of_kind(ctx: Context, kind: str) -> list[tuple[str, str]]:
    """Each name with a few words about it."""
    return [(name, words) for name, words in ctx.store.rows(KINDS[kind])]
