"""The stand-in's program. Its arguments: its conversation, the one that it goes on from, and a first prompt."""

import sys
from collections.abc import Callable
from functools import partial

from rostra.engine.demo import agent_script, lead_agent
from rostra.engine.demo.agent_session import Interrupted, Session

IDLE_SECONDS = 2


def _turn(session: Session, play: Callable[[], None], prompt: str | None = None) -> None:
    session.face.doing = "Thinking"
    if prompt:
        session.note("prompt", prompt)
    try:
        play()
    except Interrupted:
        session.note("error", "Interrupted.")
    except (OSError, ValueError) as error:
        session.note("error", str(error))
    session.face.doing = None
    session.note("end")


def main(session_id: str, earlier: str, prompt: str) -> None:
    session = Session(session_id, earlier)
    face, rounds = session.face, lead_agent.Rounds(session)
    while True:
        if prompt.strip():
            _turn(session, partial(agent_script.answer, session, prompt), prompt)
        session.show()
        key, prompt = face.key(IDLE_SECONDS), ""
        if key == "\r":
            prompt, face.draft = face.draft, ""
        elif key in ("\x03", "\x04"):
            if not face.draft:
                return
            face.draft = ""
        elif not face.draft and (chore := rounds.next_chore()):
            _turn(session, chore)


if __name__ == "__main__":
    main(*sys.argv[1:])
