"""What a field of each kind can name, for the palette and for suggestions in forms."""

from rostra.engine.context import Context

KINDS = {
    "member": "SELECT name, state FROM members ORDER BY name",
    "task": "SELECT id, title FROM tasks WHERE run_id = ? ORDER BY state IN ('closed', 'canceled'), number",
    "assignment": "SELECT id, member_name FROM assignments WHERE run_id = ?",
    "account": "SELECT label, backend FROM accounts",
    "host": "SELECT name, ssh_target FROM hosts",
    "item": "SELECT id, stage FROM items WHERE stage != 'done'",
}


def of_kind(ctx: Context, kind: str) -> list[tuple[str, str]]:
    """Each name with a few words about it."""
    from rostra.engine.work import runs

    values = [run.id if (run := runs.current(ctx)) else None] if "?" in KINDS[kind] else []
    return [(name, words) for name, words in ctx.store.rows(KINDS[kind], *values)]
