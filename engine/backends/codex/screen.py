"""What one screen and its title say about Codex's state. All pure functions."""

import re
from datetime import datetime
from typing import Literal, NamedTuple

from rostra.engine.backends.codex import dialogs, editor
from rostra.engine.backends.drawn_text import comparable_text
from rostra.engine.backends.values import Reading
from rostra.engine.system.screen import Screen

UNFAMILIAR = "no Codex editor or dialog on the screen"
UNFAMILIAR_SCREEN = Reading(state="unknown", reason=UNFAMILIAR)

_ASKING = re.compile(r"\[ . \] Action Required")
_SPINNER = re.compile(r"[\u2800-\u28ff] ?")
_OUR_TITLE = re.compile(r"(?:(\w+) \| )?([0-9a-f]{8}-[0-9a-f-]{15,27})(?:\.\.\.)?(?: [\u2800-\u28ff])?")
_WORKING = re.compile(r"\S.*\(\d[\dhms ]* • [^)]+ to interr")
_HOOK_REJECTION = re.compile(r"• ((Blocked|Stopped) by hook|Hook stopped)")
_LIMIT = re.compile(r"■ You.ve hit your usage limit")
_RESET = re.compile(r"again at (?:(\w{3}) (\d+)\w\w, (\d{4}) )?(\d+:\d\d [AP]M)")


class Title(NamedTuple):
    """What Codex says in the pane's title."""

    asking: bool
    spinning: bool
    run_state: str | None = None
    """Codex's word for its state. Like `thread`, it is only in the title that Rostra asks for."""
    thread: str | None = None
    """The start of the id of the thread on show."""
    thread_name: str | None = None
    """The thread's name, which only Codex's default title has. A long name is cut and ends in dots."""


def parse_title(screen: Screen) -> Title:
    asking, spinning = _ASKING.match(screen.title), _SPINNER.match(screen.title)
    rest = screen.title[sign.end() :].removeprefix(" | ") if (sign := asking or spinning) else screen.title
    if ours := _OUR_TITLE.fullmatch(rest):
        return Title(bool(asking), bool(spinning), ours[1], ours[2])
    return Title(bool(asking), bool(spinning), thread_name=rest.rpartition(" | ")[0] or None)


def read_state(screen: Screen) -> Reading:
    signs, box = parse_title(screen), editor.find(screen)
    if box is None and (dialog := dialogs.find(screen)):
        return Reading(state="waiting", reason=dialogs.waiting_reason(dialog), dialog=dialog)
    if signs.asking:
        return Reading(state="waiting", reason="question")
    working = signs.spinning or signs.run_state in ("Working", "Thinking", "Waiting")
    if not working and signs.run_state not in (None, "Ready", "Starting"):
        return Reading(state="unknown", reason="unfamiliar state in the pane's title")
    if box is None:
        if any("This conversation is open in" in line for line in screen.lines[-8:]):
            return Reading(state="waiting", reason="conversation open elsewhere")
        if signs.run_state == "Starting":
            return Reading(state="starting", reason="loading")
        return Reading(state="busy") if working else UNFAMILIAR_SCREEN

    content: Literal["empty", "draft", "unknown"] = "draft"
    if editor.shows_placeholder(screen, box):
        content = "empty" if editor.is_empty(screen, box) else "unknown"
    # The editor is drawn first, and a trust dialog may yet replace it. The rest of the footer comes with the thread.
    if signs.run_state == "Starting" or (content == "empty" and box.footer == ["  ? for shortcuts"]):
        return Reading(state="starting", reason="loading")
    status = [line for line in screen.lines[: box.top - 1] if line[:1].strip()][-1:]
    if working or any(" to interrupt" in row for row in box.footer[-1:]) or any(map(_WORKING.match, status)):
        return Reading(state="busy", editor=content)
    if content == "unknown":
        return Reading(state="unknown", reason="the Codex editor is in an unfamiliar mode")
    return Reading(state="idle", editor=content)


def has_subagents(screen: Screen) -> bool:
    """Return whether the footer names the thread on show, which it does once there is more than one."""
    box = editor.find(screen)
    return box is not None and "Main [default]" in " ".join(" ".join(box.footer).split())


def needs_two_escapes(screen: Screen) -> bool:
    """Return whether the editor is in vim's insert mode, which the first Escape only leaves."""
    box = editor.find(screen)
    return box is not None and any("  INSERT" in row or "esc twice" in row for row in box.footer[-1:])


def shows_hook_rejection(screen: Screen, text: str | None = None) -> bool:
    """Return whether the conversation on the screen ends with a hook's rejection of `text`, or of any prompt."""
    box = editor.find(screen)
    above = screen.lines[: box.top - 1] if box else []
    start = next((y for y in reversed(range(len(above))) if above[y].startswith("› ")), 0)
    notice = next((y for y in range(start, len(above)) if _HOOK_REJECTION.match(above[y])), None)
    if notice is None or text is None:
        return notice is not None
    return comparable_text(text).endswith(comparable_text("".join(line[2:] for line in above[start:notice])))


def limit_notice(screen: Screen) -> str | None:
    """Return the notice of a usage limit, if the conversation on the screen ends with one."""
    box = editor.find(screen)
    above = screen.lines[: box.top - 1] if box else []
    last = next((y for y in reversed(range(len(above))) if above[y].startswith(("■ ", "› ", "• "))), None)
    return " ".join(" ".join(above[last:]).split()) if last is not None and _LIMIT.match(above[last]) else None


def reset_time(notice: str, shown_at: float) -> float | None:
    """Return when the limit in a notice ends.

    Codex gives the local minute, and leaves out the date if it is the same day.
    """
    if not (found := _RESET.search(notice)):
        return None
    month, day, year, clock = found.groups()
    date = f"{month} {day} {year}" if month else datetime.fromtimestamp(shown_at).strftime("%b %d %Y")
    try:
        return datetime.strptime(f"{date} {clock}", "%b %d %Y %I:%M %p").timestamp() + 60
    except (ValueError, OverflowError):
        return None
