"""Keeps Codex from opening with the offer of a newer model, which no one may be there to answer."""

import json
from contextlib import suppress

from rostra.engine.backends.codex import user_settings
from rostra.engine.backends.values import Launch
from rostra.engine.errors import Unavailable
from rostra.engine.system.programs import ask_program


def build_options(launch: Launch) -> list[str]:
    """Return options that mark each offer as seen. The default model has none, so then Codex is not asked."""
    setups = user_settings.list_setups(launch.env, launch.cwd, launch.usual_home)
    if launch.model or launch.resume or any("model" in each.settings for each in setups):
        with suppress(Unavailable, ValueError, LookupError, TypeError):
            models = json.loads(ask_program(["codex", "debug", "models"], launch.env, launch.cwd, 20).output)["models"]
            pairs = (
                map(json.dumps, (each["slug"], each["upgrade"]["model"])) for each in models if each.get("upgrade")
            )
            return ["-c", f"notice.model_migrations={{{','.join(map('='.join, pairs))}}}"]
    return []
