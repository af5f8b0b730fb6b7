import os
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rostra.engine import backends, skills
from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import OPERATOR, Plan, Result, mutation
from rostra.engine.errors import Usage
from rostra.engine.system.text import format_count


class Request(Struct):
    coding_agent: Annotated[str | None, arg("Only for this backend.", kind="backend", metavar="BACKEND")] = None
    force: Annotated[bool, arg("Replace an edited copy, and keep it as a backup.")] = False


class Skill(Struct, kw_only=True):
    name: str
    backend: str
    state: str
    """`missing`, `current`, `outdated` or `edited`; `installed` once it has been written."""
    path: str
    backup: str | None = None


class Installed(Result, kw_only=True):
    skills: list[Skill]


@mutation(
    Request,
    Installed,
    OPERATOR,
    supervised=False,
    settle=lambda *_: None,
    columns={"skills": ("name", "backend", "state", "path")},
    examples=["rostra skills install -x", "rostra skills install --coding-agent codex --force -x"],
)
def verb(ctx: Context, request: Request) -> Plan[Installed]:
    """Copy Rostra's skills into the skills folders of Claude Code and Codex.

    Run it again after an upgrade. A copy that you have edited is left alone.
    """
    names = [request.coding_agent] if request.coding_agent else backends.BUILT_IN
    folders = {name: folder for name in names if (folder := ctx.backend(name).skills_folder(ctx.env))}
    if not folders:
        raise Usage("skills_unsupported", f"Rostra knows no skills folder of {request.coding_agent}.")
    texts, found = skills.read_shipped(), []
    for backend, folder in folders.items():
        for name, text in texts.items():
            path = os.path.join(folder, name, skills.FILE)
            found.append(Skill(name=name, backend=backend, state=skills.state_of(path, text), path=path))
    due = [skill for skill in found if skill.state != "current" and (request.force or skill.state != "edited")]
    if edited := [skill.path for skill in found if skill.state == "edited" and not request.force]:
        ctx.warnings["skill_edited"] = f"Edited, and so left alone: {', '.join(edited)}. `--force` replaces it."

    def execute() -> Installed:
        done = [
            replace(skill, state="installed", backup=skills.install(skill.path, texts[skill.name]))
            if skill in due
            else skill
            for skill in found
        ]
        kept = "".join(f" Your copy is now {skill.backup}." for skill in done if skill.backup)
        return Installed(
            reason_code="skills_installed", message=f"Wrote {format_count(len(due), 'skill')}.{kept}", skills=done
        )

    return Plan(f"write {format_count(len(due), 'skill')}", Installed(skills=found), execute)
