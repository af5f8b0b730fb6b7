import os

from msgspec.structs import replace

from rostra.engine.config import layers, lock, paths
from rostra.engine.context import Context
from rostra.engine.declaration.verb import OPERATOR, Nothing, Plan, Result, mutation
from rostra.engine.errors import Refused
from rostra.engine.system.files import read_usual_mode, write_private


class Locked(Result, kw_only=True):
    file: str
    fingerprint: str


@mutation(Nothing, Locked, OPERATOR, supervised=False, settle=lambda *_: None, examples=["rostra config lock -x"])
def verb(ctx: Context, request: Nothing) -> Plan[Locked]:
    """Write the current policy to this project's rostra.lock.

    Commit the file: `config check` then fails wherever the roles, the limits or `[drive]` differ from it.
    """
    policy, path = layers.effective_policy(ctx.project), paths.lock_file(ctx.project)
    if os.path.isdir(path):
        raise Refused("file_in_the_way", f"{path} is a folder. Move it away.")
    preview = Locked(file=path, fingerprint=policy.fingerprint)

    def execute() -> Locked:
        # A link is replaced and not followed, since it came with the repository and could point anywhere.
        write_private(path, lock.file_text(policy), read_usual_mode())
        return replace(preview, reason_code="lock_written", message=f"Wrote {path}.")

    return Plan(f"write {path}, with the fingerprint {policy.fingerprint[:12]}", preview, execute)
