from typing import Annotated, Literal

from msgspec import Struct, json

from rostra.engine.context import Context, supervisor_control
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Result, query
from rostra.engine.drive import nights, report, report_text
from rostra.engine.drive.report import Report, TaskReport
from rostra.engine.errors import NotFound
from rostra.engine.fleet import freshness
from rostra.engine.work.run import run_view, runs

__all__ = ["Report", "ReportResult", "TaskReport", "report_text", "verb"]


class Request(Struct):
    run: Annotated[str | None, arg("The run; by default this project's.", positional=True, metavar="ID")] = None
    format: Annotated[Literal["text", "markdown"], arg("How to write `text`. With --json, see `report`.")] = "text"
    night: Annotated[int | None, arg("An earlier night, as it was when the next began.", metavar="N")] = None


class ReportResult(Result, kw_only=True):
    text: str
    report: Report


@query(Request, ReportResult, OPERATOR, examples=["rostra run report", "rostra run report --format markdown"])
def verb(ctx: Context, request: Request) -> ReportResult:
    """Report what landed, what is held, parked or asking and why, with time, cost and the next command for each."""
    if (run := runs.get(ctx, request.run) if request.run else runs.current(ctx)) is None:
        raise NotFound("run_not_found", run_view.NO_RUN)
    if request.night in (None, nights.read_current(ctx, run.id)[0]):
        freshness.refresh(ctx, probe=not supervisor_control.is_running_or_starting(ctx))
        built = report.build_report(ctx, run)
    else:
        built = json.decode(nights.get_ended(ctx, run.id, request.night or 0).report, type=Report)
    write = report_text.write_markdown if request.format == "markdown" else report_text.write_text
    return ReportResult(text=write(built), report=built)
