"""The program that a stand-in agent runs.

Its arguments are its conversation's id, the id of the conversation that it continues, and a first prompt.
"""

import sys
from collections.abc import Callable
from functools import partial

from rostra.engine.demo import agent_script, lead_agent
from rostra.engine.demo.agent_session import AgentSession, Interrupted

IDLE_SECONDS = 2


def _run_turn(session: AgentSession, play: Callable[[], None], prompt: str | None = None) -> None:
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
    session = AgentSession(session_id, earlier)
    face, rounds = session.face, lead_agent.LeadChores(session)
    while True:
        if prompt.strip():
            _run_turn(session, partial(agent_script.answer_prompt, session, prompt), prompt)
        session.show()
        key, prompt = face.key(IDLE_SECONDS), ""
        if key == "\r":
            prompt, face.draft = face.draft, ""
        elif key in ("\x03", "\x04"):
            if not face.draft:
                return
            face.draft = ""
        elif not face.draft and (chore := rounds.next_chore()):
            _run_turn(session, chore)


if __name__ == "__main__":
    main(*sys.argv[1:])
