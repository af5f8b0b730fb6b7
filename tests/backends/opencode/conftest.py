import pytest

from tests.lab.model_requests import Turn


@pytest.fixture
def own_tools(monkeypatch):
    """The scripted model names MCP tools only. Here the server `own` stands for opencode itself."""
    scripted = Turn.scripted_call

    def scripted_call(turn):
        call = scripted(turn)
        return call and ({"name": call[0]["name"].removeprefix("own_")}, call[1])

    monkeypatch.setattr(Turn, "scripted_call", scripted_call)
