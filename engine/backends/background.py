"""Tells whether an idle agent waits for a command that it runs in the background."""

from rostra.engine.backends.claude import state
from rostra.engine.backends.values import Conversation
from rostra.engine.system.processes import Process


def waits_for_command(backend: str, conversation: Conversation, process: Process) -> bool:
    """Return whether the end of a command will start the agent's next turn. Only Claude Code works that way."""
    return backend == "claude" and state.read_pid_file(conversation.home, process).get("status") == "shell"
