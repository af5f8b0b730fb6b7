"""An agent's state, from the screen, the plugin and the database. It is idle only if all available sources agree."""

import re
import time
from functools import partial

from rostra.engine.backends.base import Sight, SlashState
from rostra.engine.backends.drawn_text import comparable_text
from rostra.engine.backends.opencode import database, dialogs, editor, plugin_state, screen
from rostra.engine.backends.values import Reading

START_SECONDS = 120
_LIMIT = re.compile(r"\b429\b|limit|quota|too many requests|subscribe to", re.IGNORECASE)
_OPENS = re.compile(r"--(?:session|continue|prompt)(?:=.*)?|-[sc]", re.DOTALL)


def read_state(sight: Sight) -> Reading:
    told = plugin_state.read(sight)
    session_id = told.session_id if told else _session_by_title(sight)
    reading = partial(Reading, session_id=session_id)
    box = screen.find_box(sight.screen)
    if box and (asked := dialogs.read(sight.screen, box)):
        return reading(state="waiting", reason=asked[0], dialog=asked[1])
    view = screen.read_editor(sight.screen, box) if box else None
    focused = view is not None and view.text is not None and not (told and told.menu)

    if told and told.status == "retry" and _LIMIT.search(told.retry_message):
        # A short wait is opencode's own back-off, and says nothing about the reset.
        until = told.retry_at / 1000 if told.retry_at / 1000 > time.time() + 60 else None
        return reading(state="limited", reason="usage limit", limited_until=until)
    if not told and view and view.status == "retry" and _LIMIT.search(view.footer):
        return reading(state="limited", reason="usage limit")
    if not focused and screen.needs_person(sight.screen):
        return reading(state="waiting", reason="a login or a notice")

    # The notice does not name its prompt, so the next one waits until it has gone.
    if view and focused and not view.shell and not screen.shows_send_failure(sight.screen):
        empty = view.empty and (not told or told.editor is None or told.editor_is(""))
        reading = partial(reading, editor="empty" if empty else "draft")
    if (told and told.status != "idle") or (view and view.status != "idle"):
        return reading(state="busy", retrying=any(each and each.status == "retry" for each in (told, view)))

    young = sight.process.age < START_SECONDS
    # The home screen, with an empty editor, comes before the conversation that the arguments ask for.
    opens = any(map(_OPENS.fullmatch, sight.process.argv[1:]))
    if (not told.ready or (opens and not told.opened)) if told else (opens and young and view and view.home):
        if young:
            return Reading(state="starting", reason="opening the conversation", session_id=session_id)
        return Reading(state="unknown", reason="the conversation did not open", session_id=session_id)
    if view or (told and told.menu):
        if session_id and (until := database.limited_until(sight.conversation.home, session_id)):
            return reading(state="limited", reason="usage limit", limited_until=until)
        return reading(state="idle")
    if young and not box and not (told and told.opened) and not sight.screen.title.startswith("OC | "):
        return reading(state="starting", reason="no editor yet")
    return reading(state="unknown", reason="the screen matches no rule for opencode")


def editor_holds(sight: Sight, text: str, shell: bool = False, images: int = 0) -> bool:
    """Return whether the agent is idle, and its editor holds that many images and then exactly `text`."""
    told, box = plugin_state.read(sight), screen.find_box(sight.screen)
    view = screen.read_editor(sight.screen, box) if box else None
    if not view or view.text is None or view.empty or not view.at_end or (view.status, view.shell) != ("idle", shell):
        return False
    if told and (told.status != "idle" or told.menu):
        return False
    seen, labels = comparable_text(view.text), "".join(f"[Image {number + 1}] " for number in range(images))
    for form in (
        editor.text_after_pastes(editor.split_pastes(text)),
        editor.text_after_pastes([text]) if shell else text,
        text,
    ):
        if told and told.editor is not None and not told.editor_is(labels + form):
            continue
        whole = comparable_text(labels + form)
        if whole == seen or (view.scrolls and seen and whole.endswith(seen)):
            return True
    return False


def read_slash_command(sight: Sight, text: str) -> SlashState:
    """Read whether the editor holds a slash command, and whether that is the first row of the menu on top of it."""
    if editor_holds(sight, text):
        return "shown"
    box = screen.find_box(sight.screen)
    line = sight.screen.cursor_y - box.top if box and sight.screen.cursor_visible else 0
    if not box or line < 2 or [row.strip() for row in box.rows[line - 1 : line + 2]] != ["", text, ""]:
        return "absent"
    return "chosen" if box.rows[0].split()[:1] == [text] else "shown"


def _session_by_title(sight: Sight) -> str | None:
    """Find the conversation by the title that opencode puts on the pane.

    This works only if no other has the same title.
    """
    title = sight.screen.title
    if not title.startswith("OC | ") or sight.process.env.get("OPENCODE_DISABLE_TERMINAL_TITLE"):
        return None
    return database.find_session_by_title(sight.conversation.home, title.removeprefix("OC | "))
