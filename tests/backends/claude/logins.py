"""A made-up subscription login, with which Claude Code reports quota and usage limits."""

import json
import shutil
from pathlib import Path

NO_TOKEN = {"ANTHROPIC_AUTH_TOKEN": ""}
"""Add this to the agent's environment: the lab's token outranks a login."""


def make_login(lab, home, token="made-up"):
    """Log that home in. It trusts what the lab trusts now, and the model's log shows `token` as `login`."""
    home = Path(home)
    home.mkdir(parents=True, exist_ok=True)
    if home != lab.home / ".claude":
        shutil.copy(lab.home / ".claude.json", home)
    login = {
        "accessToken": token,
        "refreshToken": "made-up",
        "expiresAt": 4102444800000,
        "scopes": ["user:inference"],
        "subscriptionType": "max",
    }
    (home / ".credentials.json").write_text(json.dumps({"claudeAiOauth": login}))
    return str(home)
