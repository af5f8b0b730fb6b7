"""Locate a member's private folder and its conversation."""

from rostra.engine.backends.values import Conversation
from rostra.engine.context import Context
from rostra.engine.fleet.members import Member


def folder(ctx: Context, member: Member) -> str:
    return ctx.path("members", member.id)


def launch_file_path(ctx: Context, member: Member) -> str:
    """Return the file that tells the launcher what to run for the member's current launch."""
    return ctx.path("members", member.id, f"launch-{member.launch}")


def conversation(ctx: Context, member: Member) -> Conversation:
    """Return what a backend needs to find the member's conversation."""
    own = folder(ctx, member) if member.launch else None
    return Conversation(home=member.home, cwd=member.remote_cwd or member.cwd, session_id=member.session_id, folder=own)
