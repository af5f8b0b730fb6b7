import json
import re

import pytest

from tests.lab import model_server


@pytest.fixture
def any_tool(monkeypatch):
    """Teaches the scripted model one more directive, for Claude Code's own tools: see `driving.call`."""
    usual_call, usual_words = model_server.Turn.scripted_call, model_server.words

    def scripted_call(turn):
        steps = re.findall(r"LAB:call=(\w+) (.*)", turn.script)
        if len(turn.results) >= len(steps):
            return None if steps else usual_call(turn)
        name, arguments = steps[len(turn.results)]
        return {"name": name}, json.loads(arguments)

    def words(turn):
        suggesting = turn.prompts and "SUGGESTION MODE" in turn.prompts[-1]
        # A suggestion comes at no fixed time, so only the tests that wait for one get it.
        suggestion = "run the tests" if any("Two." in each for each in turn.prompts) else "nothing to suggest"
        return iter([suggestion]) if suggesting else usual_words(turn)

    monkeypatch.setattr(model_server.Turn, "scripted_call", scripted_call)
    monkeypatch.setattr(model_server, "words", words)
