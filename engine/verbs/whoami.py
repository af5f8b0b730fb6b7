from rostra.engine.core.context import Context
from rostra.engine.core.verb import ANYONE, Nothing, query
from rostra.engine.work import caller, opening


@query(Nothing, caller.Identity, ANYONE, examples=["rostra whoami"])
def verb(ctx: Context, request: Nothing) -> caller.Identity:
    """Say who is calling: the operator, or a member with its role and assignment."""
    return caller.Identity(**caller.facts(ctx, opening.reading(ctx)))
