from typing import Annotated

from msgspec import Struct

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, query
from rostra.engine.lifecycle import choices


class Request(Struct):
    dir: Annotated[str | None, arg("A folder of the project; by default the current one.", kind="path")] = None
    names: Annotated[bool, arg("Add the folder's files and the project's branches.")] = False


@query(Request, choices.Choices, OPERATOR, examples=["rostra member choices --json"])
def verb(ctx: Context, request: Request) -> choices.Choices:
    """Show what you chose for this project's last new member, and the projects, models and prompts used before."""
    found = choices.read_choices(ctx, folder := request.dir or ctx.cwd)
    return choices.add_names(ctx, found, folder) if request.names else found
