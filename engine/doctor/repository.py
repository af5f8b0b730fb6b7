"""Check the project's repository and the store's disk for setups in which worktrees do not work as expected."""

import os
import shlex
import shutil
from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import asdict

from rostra.engine.config import layers
from rostra.engine.context import Context
from rostra.engine.doctor import Check
from rostra.engine.errors import BadConfig, RostraError
from rostra.engine.store import spare_space
from rostra.engine.system import checkout
from rostra.engine.system.git import GITLINK, Git
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.checks import check_environment, checking
from rostra.engine.workspace.file_lists import name_files
from rostra.engine.workspace.lifetime import moved_projects, proposal, setup_keys
from rostra.engine.workspace.worktrees import WORKTREES


def check_moved_projects(ctx: Context, running: set[str]) -> Iterator[Check]:
    """`running` holds the ids of the members that were just seen alive."""
    for each in moved_projects.find_moved(ctx):
        each = each._replace(members={name: key for name, key in each.members.items() if key in running})
        if each.members or each.worktrees:
            yield Check("project_moved", "error" if each.new else "warning", each.describe(), each.describe_remedy())


def check_disk(ctx: Context) -> Iterator[Check]:
    with suppress(OSError):
        if spare_space.measure_free(ctx.store_path) < spare_space.NEEDED_BYTES:
            remedy = "Free some space. `rostra workspace clean -x` and `rostra stop -x` still run."
            yield Check("disk", "error", f"The disk of {ctx.store_path} is full.", remedy)


def check_repository(ctx: Context) -> Iterator[Check]:
    if not (shutil.which("git") and checkout.is_repository(ctx.project)):
        return
    git = worktrees.open_git(ctx, checkout.find_main(ctx.project))
    try:
        yield from _check_filters(ctx, git)
        yield from _check_submodules(git)
        yield from _check_logs(git)
        # `check_config` reports a config that is invalid.
        with suppress(BadConfig):
            yield from _check_validate(ctx)
            yield from _check_setup(ctx, git)
    except RostraError as error:
        yield Check("repository", "error", error.message, f"Make `git status` work in {git.folder}.")


def _check_filters(ctx: Context, git: Git) -> Iterator[Check]:
    entries = git.names("config", "-z", "--get-regexp", r"^filter\..*\.(process|smudge)$", ok=(0, 1))
    for key, _, command in (entry.partition("\n") for entry in entries):
        name, program = key.removeprefix("filter.").rpartition(".")[0], "".join(command.split()[:1])
        # Anything else is for the shell to work out.
        plain = (
            program == shlex.quote(program) and "=" not in program and (os.path.isabs(program) or "/" not in program)
        )
        if not plain or shutil.which(program, path=ctx.env.get("PATH")):
            continue
        used = git.using(GIT_LITERAL_PATHSPECS="0").attempt("ls-files", "--", f":(attr:filter={name})").out
        if used and git.read_user_setting(f"filter.{name}.required", "bool") == "true":
            message = f"git's {key} needs `{program}`, which is not on PATH, so no worktree can be made."
            yield Check("filter", "error", message, f"Install {program}.")


def _check_submodules(git: Git) -> Iterator[Check]:
    paths = [entry.partition("\t")[2] for entry in git.names("ls-files", "--stage", "-z") if entry.startswith(GITLINK)]
    if empty := [path for path in paths if not checkout.find_git_folder(os.path.join(git.folder, path))]:
        message = f"These submodules are empty in your checkout, and so in worktrees and checks: {name_files(empty)}."
        yield Check("submodules", "warning", message, "If agents need them: `git submodule update --init --recursive`.")


def _check_logs(git: Git) -> Iterator[Check]:
    if git.attempt("config", "--type=bool", "core.logAllRefUpdates").out.strip() == "false":
        message = "core.logAllRefUpdates is off, so a commit that you drop after a worktree merged it can land again."
        yield Check("reflog", "warning", message, "`git config core.logAllRefUpdates true`")


def _check_validate(ctx: Context) -> Iterator[Check]:
    try:
        validate = checking.find_validate(ctx, ctx.project)
    except RostraError:
        return
    if validate and (found := check_environment.find_wrong_import(ctx, ctx.project, validate.command)):
        yield Check("validate", "error", found.cause, found.remedy)


def _check_setup(ctx: Context, git: Git) -> Iterator[Check]:
    settings = layers.workspace_settings(ctx.store, ctx.project)[0]
    for program, key in proposal.list_missing_programs(asdict(settings), ctx.env.get("PATH")).items():
        message = f"[workspace] {key} needs `{program}`, which is not on PATH."
        yield Check("workspace_program", "warning", message, f"Install {program}, or change that command.")
    patterns = settings.setup_inputs if git.resolve("HEAD") else None
    if unmatched := [each for each in patterns or () if not setup_keys.list_inputs(git, "HEAD", each)]:
        message = f"No tracked file matches these of [workspace] setup_inputs: {name_files(unmatched)}."
        yield Check(
            "setup_inputs", "warning", message, "If one is misspelt, `setup` does not run again when it should."
        )
    if spare := WORKTREES.first(ctx.store, "project = ? AND kind = 'spare' AND state = 'failed'", ctx.project):
        message = f"No worktree could be set up ahead: {(spare.setup_output or '').strip()[-300:]}"
        remedy = "It is tried again after the next good setup, in the sandbox. `spare = false` turns spares off."
        yield Check("spare", "warning", message, remedy)
