import os
import shutil
from collections import Counter
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine.backends import features
from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Plan, Result, mutation
from rostra.engine.doctor import trial_bench
from rostra.engine.doctor.delivery_trial import CASES, Finding, Origin, Trial
from rostra.engine.errors import NotFound, Unavailable, Usage


class Request(Struct):
    name: Annotated[str, arg("The backend.", positional=True, kind="backend")]
    case: Annotated[str | None, arg(f"Run only one of {', '.join(CASES)}.", metavar="NAME")] = None
    started_by: Annotated[Origin | None, arg("Try only an agent that is started this way.")] = None
    dir: Annotated[str | None, arg("A folder that the agent trusts; by default the current one.", kind="path")] = None
    timeout: Annotated[float, arg("Seconds to wait for each step.", metavar="S", least=1)] = 90


class Checked(Result, kw_only=True):
    backend: str
    supports: dict[str, bool]
    """What the backend says that it can do. The cases prove only delivery and dialogs."""
    findings: list[Finding] = []
    text: str = ""
    """Why each broken case broke, with the last lines of the agent's screen."""


@mutation(
    Request,
    Checked,
    OPERATOR,
    supervised=False,
    settle=lambda ctx, request: None,
    columns={"findings": ("outcome", "case", "started_by", "message")},
    examples=["rostra backend check gemini", "rostra backend check mine --case lookalikes --started-by rostra -x"],
)
def verb(ctx: Context, request: Request) -> Plan[Checked]:
    """Run the delivery cases against an agent, and report which guarantees hold.

    This uses the agent's login and some of its quota. The agent runs in a private tmux server, apart from your fleet,
    once started by Rostra and once as if by hand. It exits 0 even if a guarantee is broken.
    """
    backend, cwd = ctx.backend(request.name), os.path.realpath(request.dir or ctx.cwd)
    if request.case not in (None, *CASES):
        raise Usage("unknown_case", f"There is no case `{request.case}`. Choose one of {', '.join(CASES)}.")
    if not os.path.isdir(cwd):
        raise NotFound("folder_missing", f"The folder {cwd} does not exist.")
    if shutil.which(backend.program, path=ctx.env.get("PATH")) is None:
        how = f" Install it with: {backend.install_hint}" if backend.install_hint else ""
        raise Unavailable("program_missing", f"`{backend.program}` is not on PATH.{how}", next_action="install_program")
    names = [request.case] if request.case else list(CASES)
    origins: list[Origin] = [request.started_by] if request.started_by else ["rostra", "hand"]
    preview = Checked(backend=backend.name, supports=features.list_features(backend))

    def execute() -> Checked:
        ctx.progress(f"This uses your {backend.name} login")
        findings: list[Finding] = []
        for origin in origins:
            with trial_bench.open_bench(ctx, cwd) as bench:
                findings += Trial(bench, backend.name, request.timeout).run(origin, names, ctx.progress)
        broken = [each for each in findings if each.outcome == "broken"]
        counts = Counter(each.outcome.replace("_", " ") for each in findings)
        return replace(
            preview,
            status="warning" if broken else "ok",
            reason_code="guarantees_broken" if broken else "backend_checked",
            next_action="inspect_output" if broken else "none",
            message=f"Checked {backend.name}. "
            + ", ".join(f"{name}: {n}" for name, n in counts.items()).capitalize()
            + ".",
            findings=[replace(each, message=each.message.partition("\n")[0]) for each in findings],
            text="".join(f"\n{each.case}, started by {each.started_by}: {each.message}\n" for each in broken),
        )

    what = f"use your {backend.name} login and some of its quota, to try delivery in {cwd} in a private tmux server"
    return Plan(what, preview, execute)
