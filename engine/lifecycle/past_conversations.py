"""Let a conversation that belongs to no member stand in for one, so that it can be read, forked and resumed."""

import os
import re
import shlex
import time
from typing import Annotated

from msgspec.structs import replace

from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.errors import NotFound, Usage
from rostra.engine.fleet import account_registry, freshness, targets
from rostra.engine.fleet.members import MEMBERS, Member
from rostra.engine.history import lookup
from rostra.engine.lifecycle import launch
from rostra.engine.system import checkout
from rostra.engine.system.ids import new_id
from rostra.engine.system.text import keep_words
from rostra.engine.workspace import worktrees

Folder = Annotated[str | None, arg("The folder to go on in, if its own is gone.", kind="path")]


def resolve(
    ctx: Context, target: str, capability: str, *, probe: bool = True, observed: freshness.Freshness | None = None
) -> Member:
    """Return the member that `target` names. Failing that, describe the conversation with that id as an ended member.

    Such a member is not stored, and its id is the conversation's. Only a caller with `capability` can name one.
    """
    try:
        return targets.resolve(ctx, target, probe=probe, observed=observed)
    except NotFound as error:
        if not (ctx.may(capability) and re.fullmatch(rf"[\w-]{{{targets.PREFIX_LENGTH},}}", target)):
            raise
        if (found := lookup.find_conversation(ctx, target)) is None:
            way = "No conversation has such an id either; `rostra search WORDS` finds one."
            raise NotFound(error.reason_code, f"{error.message} {way}", **error.fields) from None
    project = found.project or ctx.project
    stem = "-".join(keep_words((found.title or "").lower(), "").split("-")[:3])[:32]
    return Member(
        id=found.session_id,
        name=targets.free_name(ctx, stem if stem and not re.match("operator$|mb-", stem) else found.backend, project),
        backend=found.backend,
        origin="found",
        named=True,
        project=project,
        cwd=found.cwd or "",
        home=found.home,
        home_since=time.time(),
        account=account_registry.label_of(ctx, found.backend, found.home),
        session_id=found.session_id,
        created_at=time.time(),
        socket=ctx.socket,
        state="exited",
        state_since=time.time(),
        blocker="not_running",
        stopped=True,
        named_after_prompt=True,
    )


def is_stand_in(member: Member) -> bool:
    return member.id == member.session_id


def store_as_member(ctx: Context, stand_in: Member) -> Member:
    """Store a stand-in as an ended member. If another command has just done so, return that member."""
    with ctx.store.transaction():
        stored = MEMBERS.first(ctx.store, "backend = ? AND session_id = ?", stand_in.backend, stand_in.session_id)
        if stored is None:
            launch.store_member(ctx, stored := replace(stand_in, id=new_id("mb")))
    return stored


def choose_folder(ctx: Context, member: Member, folder: str | None, verb: str) -> Member:
    """Return the member in the folder in which it is to start: its own, or `folder` if its own is gone."""
    if folder is None:
        try:
            worktrees.require_folder(ctx, member.cwd)
        except NotFound as error:
            other = member.project if os.path.isdir(member.project) else ctx.cwd
            command = shlex.join(["rostra", verb, member.id, "--dir", other, "-x"])
            way = f"{error} Or go on in another folder" if member.cwd else "Its record names no folder. Choose one"
            message = f"{way}: `{command}`."
            raise NotFound("folder_missing", message, next_action="choose_folder", suggested_dir=other) from None
        return member
    if os.path.isdir(member.cwd) and os.path.realpath(member.cwd) != folder:
        raise Usage(
            "invalid_arguments", f"--dir is for a conversation whose folder is gone, and {member.cwd} is there."
        )
    if not os.path.isdir(folder):
        raise NotFound("folder_missing", f"The folder {folder} does not exist.")
    return replace(member, cwd=folder, project=member.project if member.run_id else checkout.locate(folder).project)
