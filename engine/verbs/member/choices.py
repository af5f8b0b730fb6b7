from typing import Annotated

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, query
from rostra.engine.lifecycle import choices


class Request(Struct):
    dir: Annotated[str | None, arg("A folder of the project; by default the current one.", kind="path")] = None


@query(Request, choices.Choices, OPERATOR, examples=["rostra member choices --json"])
def verb(ctx: Context, request: Request) -> choices.Choices:
    """Show what you chose for this project's last new member, and the models and prompts that you used before."""
    return choices.read_choices(ctx, request.dir or ctx.cwd)
