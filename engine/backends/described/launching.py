"""Build the command of a described agent, and refuse by name what its description does not offer."""

import json
import os
import re
import uuid
from collections.abc import Iterable
from contextlib import suppress

from rostra.engine.backends.base import ARGUMENT_BYTES
from rostra.engine.backends.custom_settings import CustomBackend
from rostra.engine.backends.values import Command, Conversation, Launch, McpServer
from rostra.engine.errors import Refused, Usage

_SESSION_FILE = "launched-session"


def fill(template: str, **values: str) -> str:
    """Put each value in the place of its `{name}`. Other braces stay, and so do those inside a value."""
    return re.sub(r"\{(\w+)\}", lambda found: values.get(found[1], found[0]), template)


def _fill_all(words: Iterable[str], **values: str) -> list[str]:
    return [fill(word, **values) for word in words]


def build_command(name: str, settings: CustomBackend, launch: Launch) -> Command:
    session_id, opening = _choose_session(name, settings, launch)
    command = Command(argv=[*settings.command, *opening], env=dict(settings.launch.env), session_id=session_id)
    command.argv += [*_choose_profile(name, settings, launch), *launch.start_limits]
    if launch.model:
        if not settings.model_flag:
            raise Usage("model_unsupported", f"Set backends.{name}.model_flag to use --model.")
        command.argv += [settings.model_flag, launch.model]
    if settings.record.files:
        command.files[os.path.join(launch.folder, _SESSION_FILE)] = session_id or ""
    if launch.mcp and settings.tools.args:
        _add_tools(command, settings, launch.mcp, launch.folder)
    # With a resume, some agents send the prompt before they have loaded the history.
    if launch.prompt and settings.launch.prompt and not launch.resume and len(launch.prompt.encode()) <= ARGUMENT_BYTES:
        command.argv += _fill_all(settings.launch.prompt, prompt=launch.prompt)
        command.carries_prompt = True
    return command


def _choose_session(name: str, settings: CustomBackend, launch: Launch) -> tuple[str | None, list[str]]:
    """Return the id that the conversation will have, if that is known, and the arguments that open it."""
    arguments = settings.launch
    if launch.resume and launch.fork:
        if not arguments.fork:
            raise Refused("fork_unsupported", f"Rostra cannot fork a conversation of {name}.")
        return None, _fill_all(arguments.fork, id=launch.resume)
    if launch.resume:
        if not arguments.resume:
            raise Refused("resume_unsupported", f"Rostra cannot resume a conversation of {name}.")
        return launch.resume, _fill_all(arguments.resume, id=launch.resume)
    if not arguments.session:
        return None, []
    session_id = str(uuid.uuid4())
    return session_id, _fill_all(arguments.session, id=session_id)


def _choose_profile(name: str, settings: CustomBackend, launch: Launch) -> tuple[str, ...]:
    profiles = settings.permissions
    match launch.permissions:
        case "read-only" if not profiles.read_only:
            raise Refused("permissions_unsupported", f"Rostra cannot make {name} read-only.")
        case "interactive" if not profiles.asks:
            raise Refused("permissions_unsupported", f"{name} never asks before it acts, so it cannot be interactive.")
        case "read-only":
            return profiles.read_only
        case "interactive":
            return profiles.interactive
        case "workspace-write":
            return profiles.workspace_write
    return ()


def _add_tools(command: Command, settings: CustomBackend, server: McpServer, folder: str) -> None:
    """Give the agent the server. Its variables go by file, since many agents keep their own from a server."""
    path, command.mcp_env_file = os.path.join(folder, settings.tools.file), os.path.join(folder, "mcp-variables")
    program, *arguments = server.argv
    values = {"name": server.name, "command": program, "args": [*arguments, command.mcp_env_file], "folder": folder}
    command.files[path] = fill(settings.tools.text, **{key: json.dumps(value) for key, value in values.items()})
    command.argv += _fill_all(settings.tools.args, file=path)


def read_launched_session(conversation: Conversation) -> str | None:
    """Return the id of the conversation in which Rostra last started the member."""
    if conversation.folder:
        with suppress(OSError), open(os.path.join(conversation.folder, _SESSION_FILE), encoding="utf-8") as file:
            return file.read() or None
    return None
