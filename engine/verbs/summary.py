import time
from typing import Annotated

from msgspec import Struct

from rostra.engine.backends.values import ENTRY_CHARS, Entry
from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.declaration.verb import Target, query
from rostra.engine.fleet import freshness, member_folders, targets, transcript
from rostra.engine.fleet.members import Member
from rostra.engine.fleet.results import MemberResult, about
from rostra.engine.system.text import format_duration

SEARCH_CHARS = 100_000
"""How far back the last prompt is looked for."""
STEPS = 6
ENTRIES_CHARS = 24_000


class Request(Struct):
    target: Target
    entries: Annotated[bool, arg("Add the end of the conversation as `entries`, without tool output.")] = False


class Summary(MemberResult, kw_only=True):
    backend: str
    session_id: str | None
    freshness: freshness.Freshness
    tokens: int | None
    context_pct: float | None
    limited_until: float | None
    updated_at: float | None
    """The time of the record's last entry."""
    last_prompt: str | None
    last_answer: str | None
    """The latest answer to that prompt."""
    steps: list[Entry]
    """The latest tool calls and errors since that prompt."""
    entries: list[Entry] = []
    text: str


@query(Request, Summary, "member:read", examples=["rostra summary billing"])
def verb(ctx: Context, request: Request) -> Summary:
    """Show a member's latest prompt, steps and answer.

    They are read from the agent's own record, with secrets redacted. No model is called.
    """
    seen = freshness.refresh(ctx)
    member = targets.resolve(ctx, request.target, observed=seen)
    records = ctx.backend(member.backend).records
    entries = (
        records.tail(member_folders.conversation(ctx, member), SEARCH_CHARS).entries
        if records and member.session_id
        else []
    )
    turn = entries[max((index for index, entry in enumerate(entries) if entry.kind == "prompt"), default=0) :]
    prompt = [transcript.sanitize_entry(entry, 600) for entry in turn[:1] if entry.kind == "prompt"]
    answer = [transcript.sanitize_entry(entry, 2000) for entry in [each for each in turn if each.kind == "answer"][-1:]]
    steps = [
        transcript.sanitize_entry(entry, 200)
        for entry in [each for each in turn if each.kind in ("tool_call", "error")][-STEPS:]
    ]
    why = "It has had no turn yet." if member.session_id else "It shows no conversation."
    why = why if records else f"{member.backend} keeps no record that Rostra can read."
    return Summary(
        **about(member),
        message=_headline(member) + ("" if entries else f" {why}"),
        backend=member.backend,
        session_id=member.session_id,
        freshness=seen,
        tokens=member.usage.tokens if member.usage else None,
        context_pct=member.usage.context_pct if member.usage else None,
        limited_until=member.limited_until,
        updated_at=entries[-1].at if entries else None,
        last_prompt=prompt[0].text if prompt else None,
        last_answer=answer[0].text if answer else None,
        steps=steps,
        entries=_select_last(entries) if request.entries else [],
        text=transcript.render(sorted(prompt + steps + answer, key=lambda entry: entry.at or 0)),
    )


def _select_last(entries: list[Entry]) -> list[Entry]:
    kept, room = [], ENTRIES_CHARS
    for entry in reversed(entries):
        if entry.kind != "tool_result" and room > 0:
            kept.append(transcript.sanitize_entry(entry, ENTRY_CHARS if entry.kind in ("prompt", "answer") else 400))
            room -= len(kept[-1].text)
    return kept[::-1]


def _headline(member: Member) -> str:
    age = format_duration(time.time() - member.state_since)
    state = f"exited {age} ago" if member.state == "exited" else f"has been {member.state} for {age}"
    parts = [f"{member.name} {state}"]
    if member.limited_until:
        parts.append(f"reset in {format_duration(member.limited_until - time.time())}")
    if member.usage and member.usage.tokens:
        parts.append(f"{member.usage.tokens:,} tokens")
    if member.usage and member.usage.context_pct is not None:
        parts.append(f"{member.usage.context_pct:g}% of its context")
    return "; ".join(parts) + "."
