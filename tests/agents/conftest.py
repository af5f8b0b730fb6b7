import pytest

from tests.conftest import unavailable
from tests.lab import described_agents


@pytest.fixture
def use_agent(lab, monkeypatch):
    """Returns a function that makes any of the seven agents ready to start. Call it before anything starts."""

    def use(name, *trusted):
        if name in described_agents.NAMES:
            if not described_agents.installed():
                unavailable("Gemini CLI, Copilot CLI, pi and Qwen Code are not installed. Run `make agents`.")
            # With it, Gemini CLI has no interactive mode.
            monkeypatch.delenv("CI", raising=False)
            described_agents.set_up(lab, name, *trusted)
            for variable, value in lab.env.items():
                monkeypatch.setenv(variable, value)
        return name

    return use
