from typing import Annotated, Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.config import edit, schema_errors
from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Plan, Result, mutation
from rostra.engine.errors import Usage
from rostra.engine.system.files import read_usual_mode

LOCK_SECONDS = 30


class Request(Struct):
    key: Annotated[str, arg("A dotted key, such as `limits.concurrent`.", positional=True)]
    value: Annotated[str | None, arg("A TOML value; a string needs no quotes.", positional=True)] = None
    target: Annotated[Literal["global", "project"], arg("Which config file to change.")] = "global"
    unset: Annotated[bool, arg("Remove the key.")] = False


class SettingChanged(Result, kw_only=True):
    file: str
    key: str
    value: Any
    changed: bool


@mutation(
    Request,
    SettingChanged,
    OPERATOR,
    any_config=True,
    supervised=False,
    settle=lambda *_: None,
    examples=[
        "rostra config set limits.concurrent 4 -x",
        "rostra config set workspace.validate 'make test' --target project -x",
        "rostra config set ui.theme --unset -x",
    ],
)
def verb(ctx: Context, request: Request) -> Plan[SettingChanged]:
    """Change one setting, keeping the file's comments and layout.

    The new value is checked first. This also works on an invalid file, so you can use it to repair one.
    """
    if request.unset != (request.value is None):
        raise Usage("invalid_arguments", "Give either a VALUE or --unset.")
    key, project = edit.parse_key(request.key), ctx.project if request.target == "project" else None
    planned = edit.prepare(key, request.value, project)
    name, changed = schema_errors.dotted_key(key), planned.after != planned.before
    if planned.remaining:
        ctx.warnings["config_still_invalid"] = (
            f"Still wrong: {schema_errors.format_problem(planned.path, planned.remaining[0], None)}"
        )
    if changed and key[0] == "storage":
        ctx.warnings["store_not_moved"] = "Members, tasks and receipts stay in the old store."
    trust = " It runs only after `rostra config trust`." if changed and project and key[0] == "workspace" else ""
    preview = SettingChanged(file=planned.path, key=name, value=planned.value, changed=changed, message=trust.strip())
    what = f"{name} in {planned.path}" if request.unset else f"{name} to {request.value} in {planned.path}"

    def execute() -> SettingChanged:
        with ctx.locks.hold("config", LOCK_SECONDS, "The config file"):
            # Anew, so that a change which another has made meanwhile is kept.
            fresh = edit.prepare(key, request.value, project)
            if fresh.after == fresh.before:
                return replace(preview, reason_code="config_unchanged", changed=False, message=f"{name} is so already.")
            edit.write(fresh, read_usual_mode() if project else 0o600)
        return replace(
            preview, reason_code="config_set", message=f"{'Unset' if request.unset else 'Set'} {what}.{trust}"
        )

    return Plan(f"{'unset' if request.unset else 'set'} {what}", preview, execute)
