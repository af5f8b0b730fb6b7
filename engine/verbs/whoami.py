from rostra.engine.context import Context
from rostra.engine.declaration.verb import ANYONE, Nothing, query
from rostra.engine.work.run import caller, run_opening


@query(Nothing, caller.Identity, ANYONE, examples=["rostra whoami"])
def verb(ctx: Context, request: Nothing) -> caller.Identity:
    """Show who is calling: the operator, or a member with its role and assignment."""
    return caller.Identity(**caller.identity_fields(ctx, run_opening.find_current_run(ctx)))
