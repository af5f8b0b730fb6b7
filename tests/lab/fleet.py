"""Short ways to drive the engine from a test, without the cost of a new process."""

from rostra.engine.context import Context
from rostra.engine.dispatch.invoke import invoke
from tests.lab.lab import until


def call(verb, /, code=0, execute=True, operation_id=None, token=None, **arguments):
    """Run a verb, check its exit code (None takes any) and return its receipt."""
    with Context(token=token) as ctx:
        outcome = invoke(ctx, verb, arguments, execute=execute, operation_id=operation_id)
    assert code in (None, outcome.exit_code), outcome
    return outcome.receipt


def row(target):
    """The member with that name, id or pane, as `active` lists it; empty if there is none."""
    rows = [each for each in call("active")["members"] if target in (each["name"], each["id"], each["pane_id"])]
    return rows[0] if rows else {}


def reach(target, **wanted):
    """Wait until the member's row has these values."""

    def check():
        found = row(target)
        return found and wanted.items() <= found.items() and found

    return until(check, lambda: f"{wanted} in {row(target)}", pause=0.2)


def free(target):
    """Wait until a prompt would be typed at once."""
    member = reach(target, held_because=None)
    with Context() as ctx:
        sql = "SELECT count(*) FROM items WHERE member_id = ? AND stage != 'done'"
        until(lambda: not ctx.store.value(sql, member["id"]), lambda: call("inbox list", all=True))
    return reach(target, held_because=None)


def item(item_id):
    return next(each for each in call("inbox list", all=True)["items"] if each["id"] == item_id)


def arrives(item_id, **wanted):
    """Wait until the prompt is accepted, or has these values."""
    wanted = wanted or {"delivery_state": "accepted_exact_turn"}
    until(lambda: wanted.items() <= item(item_id).items(), lambda: f"{wanted} in {item(item_id)}", pause=0.2)


def hand(target, prompt, **options):
    return call("handoff", target=target, prompt=prompt, **{"wait": 90} | options)
