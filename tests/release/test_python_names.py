"""The Python names that the last release offered, and the programs that its members call, keep their paths."""

import re
import sys
from importlib import import_module

import pytest

from tests.lab.standin import use_standin
from tests.release.installation import RELEASE, Installation, read_history

NAMES = {
    "core.invoke": "invoke",
    "core.context": "Context",
    "core.verb": "Plan Result Target mutation query",
    "core.fields": "arg",
    "fleet.targets": "resolve",
    "fleet.results": "MemberResult about",
    "backends": "BUILT_IN",
    "backends.base": "Backend Logins Records",
}
EXAMPLE_IMPORTS = """
from msgspec import Struct
from rostra.engine.core.context import Context
from rostra.engine.core.verb import Plan, Target, mutation
from rostra.engine.fleet import targets
from rostra.engine.fleet.results import MemberResult, about
"""
CALLER = """
from rostra.engine.core.context import Context
from rostra.engine.core.invoke import invoke
with Context() as ctx:
    outcome = invoke(ctx, "member wave", {"target": "ada"}, execute=True)
print(outcome.exit_code, outcome.receipt["message"])
"""


def read_released(path):
    return read_history("show", f"{RELEASE}:{path}").decode()


def test_the_names_are_at_their_released_paths():
    errors = re.findall(r"^class (\w+)", read_released("engine/errors.py"), re.MULTILINE)
    for module, names in (NAMES | {"errors": " ".join(errors)}).items():
        assert set(names.split()) <= set(vars(import_module(f"rostra.engine.{module}"))), module


def test_a_backend_keeps_its_released_methods():
    base = import_module("rostra.engine.backends.base")
    for body in read_released("engine/backends/base.py").split("\nclass ")[1:]:
        interface = getattr(base, re.match(r"\w+", body)[0])
        assert set(re.findall(r"^    def ([a-z]\w*)", body, re.MULTILINE)) <= set(dir(interface))
        required = set(re.findall(r"@abstractmethod\n    def (\w+)", body))
        assert set(getattr(interface, "__abstractmethods__", ())) <= required


@pytest.mark.slow
def test_the_released_example_verb_works(lab):
    example = re.search(r"```python\n(.*?)```", read_released("docs/architecture.md"), re.DOTALL)[1]
    installed = Installation(lab)
    installed.upgrade()
    lab.write(installed.package / "engine/verbs/member/wave.py", EXAMPLE_IMPORTS + example)
    use_standin(lab)
    installed.rostra("member", "create", "ada", "--coding-agent", "standin", "-x")
    assert installed.rostra("member", "wave", "ada")["reason_code"] == "dry_run"
    assert installed.rostra("member", "wave", "nobody", code=4)["status"] == "blocked"
    assert lab.run(installed.python, "-Pc", CALLER).stdout == "0 Waved at ada.\n"


@pytest.mark.slow
def test_what_a_running_member_calls_by_path_is_there(lab):
    """The status line is shell text and the opencode plugin is a copy in the member's folder, so neither calls us."""

    def run_module(*words):
        return lab.run(sys.executable, "-P", "-m", *words, check=False)

    assert "MCP tools" in run_module("rostra.cli", "mcp", "--help").stdout
    assert "nobody" in run_module("rostra.engine.accounts.login", "claude", "nobody").stderr
    assert callable(import_module("rostra.engine.supervisor.__main__").main)

    launcher = import_module("rostra.engine.system.launcher").__file__
    order = lab.write(lab.dir / "order", '{"tmux": "true", "argv": ["/bin/sh", "-c", "exit 3"], "env": {}, "cwd": "/"}')
    lab.run(sys.executable, "-I", "-S", launcher, order, env={"TMUX_PANE": "%0"}, check=False)
    assert (lab.dir / "order.exit").read_text() == "3"
