"""Check for setups in which Rostra cannot type into an agent."""

import shutil
import time
from collections.abc import Iterator

from rostra.engine import backends
from rostra.engine.context import Context
from rostra.engine.doctor import Check
from rostra.engine.fleet import discover
from rostra.engine.fleet.members import Member
from rostra.engine.system import processes

UNRECOGNISED_SECONDS = 10


def check_typing(ctx: Context, fleet: dict[str, Member]) -> Iterator[Check]:
    """Check the settings that a new member would get here, and those of each running one."""
    known = backends.names(ctx.config.backends)
    installed = [each for each in map(ctx.backend, known) if shutil.which(each.program, path=ctx.env.get("PATH"))]
    problems = [problem for backend in installed for problem in backend.typing_problems(ctx.env, ctx.cwd)]
    for member in fleet.values():
        if member.ended or member.backend not in known:
            continue
        if process := processes.find(member.pid, member.started):
            problems += ctx.backend(member.backend).typing_problems(process.env, member.cwd, process.argv)
            if editor := discover.find_enclosing_editor(member, process):
                message = f"{member.name} runs in {editor}'s terminal, so keys for it would go to {editor}."
                yield Check("terminal", "warning", message, f"Start {member.backend} in a tmux pane of its own.")
        elif _is_unrecognised(member):
            program = shutil.which(ctx.backend(member.backend).program, path=ctx.env.get("PATH"))
            message = f"{member.name} was started with {program}, but no process in its pane is {member.backend}."
            remedy = f"If that is a wrapper, have it run the agent on this machine from a file named {member.backend}."
            yield Check("wrapper", "warning", message, remedy)
    yield from (Check(each.name, each.status, each.message, each.remedy) for each in dict.fromkeys(problems))


def _is_unrecognised(member: Member) -> bool:
    waited = member.state == "unknown" or time.time() - member.state_since > UNRECOGNISED_SECONDS
    return bool(member.launch and member.pid is None and member.pane_pid and waited)
