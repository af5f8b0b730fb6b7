from msgspec.structs import replace

from rostra.engine.config import edit, layers, provenance
from rostra.engine.context import Context
from rostra.engine.declaration.verb import OPERATOR, Nothing, Plan, Result, mutation
from rostra.engine.errors import Refused
from rostra.engine.store import events
from rostra.engine.system import checkout
from rostra.engine.system.files import read_usual_mode
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.lifetime import proposal

CAUTION = "`validate` runs what agents wrote. When you ask for one of these commands, it runs as you, in no sandbox."


class Initialized(Result, kw_only=True):
    file: str
    found: list[str]
    """The tools and files that were recognised."""
    workspace: dict[str, object]
    """The settings that are added. Those that the file has already stay as they are."""
    trusted: bool = False
    text: str = ""
    """The same settings, as TOML."""


@mutation(
    Nothing,
    Initialized,
    OPERATOR,
    supervised=False,
    settle=lambda *_: None,
    examples=["rostra init", "rostra init -x"],
)
def verb(ctx: Context, request: Nothing) -> Plan[Initialized]:
    """Propose a rostra.toml that says how to prepare, check and run this project in a worktree.

    It knows uv, pip, npm, pnpm, yarn, cargo, go and make, and `.env` files. With -x it writes the settings
    that the file lacks, and trusts them unless the file has others that you have not trusted.
    """
    if not checkout.is_repository(ctx.project):
        message = f"{ctx.project} is not a git repository. Run `git init` and commit first."
        raise Refused("not_a_repository", message, next_action="create_repository")
    _, trusted = layers.workspace_settings(ctx.store, ctx.project)
    theirs = layers.read_files(ctx.project)[1]
    present, path = theirs.data.get("workspace", {}), str(theirs.path)
    git, programs = worktrees.open_git(ctx, checkout.find_main(ctx.project)), ctx.env.get("PATH")
    proposed, found = proposal.propose_settings(git, programs, present.get("setup"))
    if missing := proposal.list_missing_programs(proposed | present, programs):
        named = ", ".join(f"`{program}` for `{key}`" for program, key in missing.items())
        ctx.warnings["program_missing"] = f"Install what is not on PATH, or change the command: {named}."
    new = {name: value for name, value in proposed.items() if name not in present}
    preview = Initialized(file=path, found=found, workspace=new)
    if "validate" not in {*proposed, *present}:
        way = "`rostra config set workspace.validate COMMAND --target project -x`"
        ctx.warnings["no_validate"] = f"No way to test this project was found. Set one with {way}."
    if not new:
        untrusted = "" if trusted else " Its settings do not run until `rostra config trust -x`."
        message = f"There is nothing to add to {path}.{untrusted}"
        nothing = replace(preview, reason_code="nothing_to_add", message=message)
        return Plan("change nothing", preview, lambda: replace(nothing, trusted=trusted))
    change = edit.prepare_additions(ctx.project, "workspace", new)
    preview.text = provenance.as_toml({"workspace": new})

    def execute() -> Initialized:
        with ctx.locks.hold("config", what="the config file"):
            if edit.prepare_additions(ctx.project, "workspace", new) != change:
                raise Refused("content_changed", f"{path} has changed meanwhile. Run `rostra init` again.")
            edit.write(change, read_usual_mode())
        if trusted:
            with ctx.store.transaction():
                layers.set_trust(ctx.store, ctx.project, present | new)
                events.record(ctx.store, "config.trusted", digest=layers.digest(present | new))
        after = "After you edit it, run" if trusted else "It has other settings, so none runs until"
        message = f"Wrote {path}{' and trusted it' if trusted else ''}. {after} `rostra config trust -x`."
        return replace(preview, reason_code="initialized", message=message, trusted=trusted)

    what = f"write these settings to {path}{' and trust them' if trusted else ''}"
    return Plan(what, replace(preview, message=CAUTION), execute)
