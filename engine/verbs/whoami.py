from rostra.engine.context import Context
from rostra.engine.declaration.verb import ANYONE, Nothing, query
from rostra.engine.work import caller, run_opening


@query(Nothing, caller.Identity, ANYONE, examples=["rostra whoami"])
def verb(ctx: Context, request: Nothing) -> caller.Identity:
    """Say who is calling: the operator, or a member with its role and assignment."""
    return caller.Identity(**caller.facts(ctx, run_opening.reading(ctx)))
