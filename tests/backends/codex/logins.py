"""Made-up Codex logins."""

import base64
import json


def make_home(lab, name, home=None, usage_url=None):
    """A logged-in CODEX_HOME whose requests show in the model's log with `login` equal to `name`.

    It trusts what the lab's own home trusts now. With `usage_url` it is a subscription, whose limits are asked there.
    """
    home = home or lab.dir / f"codex-{name}"
    config = (lab.home / ".codex/config.toml").read_text().replace('env_key = "LAB_KEY"', "requires_openai_auth = true")
    login = {"auth_mode": "apikey", "OPENAI_API_KEY": name}
    if usage_url:
        config = f'chatgpt_base_url = "{usage_url}"\n{config}'
        account = {"chatgpt_plan_type": "pro", "chatgpt_account_id": name, "chatgpt_user_id": name}
        claims = json.dumps({"email": f"{name}@example.invalid", "https://api.openai.com/auth": account})
        id_token = f"e30.{base64.urlsafe_b64encode(claims.encode()).decode().rstrip('=')}.made-up"
        tokens = {"id_token": id_token, "access_token": name, "refresh_token": "made-up", "account_id": name}
        login = {"auth_mode": "chatgpt", "tokens": tokens, "last_refresh": "2099-01-01T00:00:00Z"}
    lab.write(home / "config.toml", config)
    lab.write(home / "auth.json", json.dumps(login))
    return home
