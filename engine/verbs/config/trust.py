from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.config import layers, provenance
from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Plan, Result, mutation
from rostra.engine.errors import Refused
from rostra.engine.store import events

CAUTION = "`validate` runs what agents wrote. When you ask for it or for `setup`, they run as you, in no sandbox."


class Request(Struct):
    digest: Annotated[str | None, arg("Refuse if [workspace] has changed since the dry run that gave this digest.")] = (
        None
    )
    revoke: Annotated[bool, arg("Stop trusting the table.")] = False


class Trusted(Result, kw_only=True):
    file: str
    digest: str
    trusted: bool
    text: str = ""
    """The [workspace] table, as TOML."""


@mutation(
    Request,
    Trusted,
    OPERATOR,
    dangerous=True,
    settle=lambda *_: None,
    examples=["rostra config trust", "rostra config trust -x"],
)
def verb(ctx: Context, request: Request) -> Plan[Trusted]:
    """Trust the [workspace] table of this project's rostra.toml, exactly as it is now.

    `validate` runs what agents wrote. When you ask for it or for `setup`, they run as you, in no sandbox. After any
    change to the table it must be trusted again. While the file has no such table, the trusted one holds, until you
    run this again or revoke it.
    """
    ours, theirs = layers.read_files(ctx.project)
    layers.build_stack(ours, theirs)
    table, path = theirs.data.get("workspace", {}), str(theirs.path)
    digest = layers.digest(table)
    if request.digest not in (None, digest):
        raise Refused("content_changed", f"[workspace] in {path} has changed. Look again: `rostra config trust`.")
    granting = bool(table) and not request.revoke
    preview = Trusted(file=path, digest=digest, trusted=layers.is_trusted(ctx.store, ctx.project, table))
    if granting:
        preview = replace(preview, message=CAUTION, text=provenance.as_toml({"workspace": table}))
    if not table and (earlier := layers.find_trust(ctx.store, ctx.project)):
        words = "The file has no [workspace] now, so the one that you trusted would no longer run, nor its `validate`."
        preview = replace(preview, message=words, text=provenance.as_toml({"workspace": earlier.table or {}}))
    elif not table and not request.revoke:
        nothing = replace(preview, reason_code="nothing_to_trust", message=f"There is no [workspace] in {path}.")
        return Plan("trust nothing", nothing, lambda: nothing)

    def execute() -> Trusted:
        with ctx.store.transaction():
            layers.set_trust(ctx.store, ctx.project, table if granting else {})
            events.record(ctx.store, "config.trusted" if granting else "config.distrusted", digest=digest)
        if granting:
            message = f"Trusted [workspace] in {path}. {CAUTION}"
            return replace(preview, reason_code="workspace_trusted", trusted=True, message=message)
        message = f"[workspace] in {path} is no longer trusted."
        return replace(preview, reason_code="trust_revoked", trusted=not table, message=message)

    return Plan(f"{'trust' if granting else 'stop trusting'} [workspace] in {path}", preview, execute)
