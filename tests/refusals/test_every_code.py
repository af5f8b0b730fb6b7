import ast
import re
from pathlib import Path

import pytest

from rostra.engine import errors

ROOT = Path(__file__).parents[2]
MAKERS = {"refuse_files", *(name for name, each in vars(errors).items() if isinstance(each, type))}

NEVER_SHOWN = {"branch_changed", "branch_in_use", "copied_file_tracked", "on_host", "unsent_text"}
"""These are caught, and only their words go into a warning."""


@pytest.mark.slow
def test_a_test_names_each_code_that_the_source_raises():
    raised = {
        node.args[0].value
        for folder in ("engine", "cli", "tui")
        for path in (ROOT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in MAKERS
        if node.args and isinstance(node.args[0], ast.Constant) and re.fullmatch("[a-z_]+", str(node.args[0].value))
    }
    tests = [path for path in (ROOT / "tests").rglob("*.py") if path != Path(__file__)]
    named = {word for path in tests for word in re.findall(r"\w+", path.read_text())}
    assert len(raised) > 250 and raised - named == NEVER_SHOWN
