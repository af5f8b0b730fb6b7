"""A member's private folder, and where its conversation is."""

from rostra.engine.backends.values import Conversation
from rostra.engine.context import Context
from rostra.engine.fleet.members import Member


def folder(ctx: Context, member: Member) -> str:
    return ctx.path("members", member.id)


def order_path(ctx: Context, member: Member) -> str:
    """The launcher's file for its present launch."""
    return ctx.path("members", member.id, f"launch-{member.launch}")


def conversation(ctx: Context, member: Member) -> Conversation:
    own = folder(ctx, member) if member.launch else None
    return Conversation(home=member.home, cwd=member.cwd, session_id=member.session_id, folder=own)
