"""Which changes touch what judges or restrains the workers."""

import os

import pytest

from rostra.engine.system.git import Git
from rostra.engine.work.result import check_files

TESTS = "def test_one():\n    pass\n\ndef test_two():\n    pass\n"
PROJECT = {
    "check.sh": '. "$(dirname $0)/lib.sh"\nCI=1 python -u tools/lint.py app.py && make test\n',
    "lib.sh": "",
    "tools/lint.py": "",
    "Makefile": "test:\n\t@./run-tests\n\tcd web && npm test\n",
    "run-tests": "pytest tests/test_a.py\n",
    "web/package.json": '{"scripts": {"test": "node e2e.js"}, "dependencies": {}}',
    "web/e2e.js": "",
    "web/a.test.js": "it('adds', () => {})\n",
    "pyproject.toml": "[project]\ndependencies = []\n[tool.pytest.ini_options]\naddopts = ''\n",
    "app.py": "",
    "tests/test_a.py": TESTS,
    "tests/smoke.sh": "true\n",
    "tests/conftest.py": "",
}
SCRIPTS = ("check.sh", "lib.sh", "tools/lint.py", "Makefile", "run-tests", "web/e2e.js")
RULES = (".github/workflows/ci.yml", "rostra.toml", "AGENTS.md", ".claude/settings.json", "pytest.ini", ".husky/x")
HELD = [
    *({name: "exit 0"} for name in (*SCRIPTS, *RULES)),
    {"web/package.json": '{"scripts": {"test": "true"}}'},
    {"pyproject.toml": "[tool.pytest.ini_options]\naddopts = '-k nothing'\n"},
    {"tests/test_a.py": None},
    {"tests/smoke.sh": None},
    {"tests/test_a.py": TESTS.replace("test_two", "test_trivial")},
    {"tests/test_a.py": f"@pytest.mark.skip\n{TESTS}"},
    {"tests/conftest.py": "collect_ignore = ['test_a.py']"},
    {"web/a.test.js": "it.skip('adds', () => {})\n"},
]
FREE = [
    {"app.py": "x = 1"},
    {"tests/test_a.py": f"{TESTS}def test_three():\n    pass\n"},
    {"tests/test_a.py": None, "tests/test_b.py": TESTS},
    {"tests/test_new.py": "@pytest.mark.skipif(windows)\ndef test_new():\n    pass\n"},
    {"tests/conftest.py": "@pytest.fixture\ndef shop():\n    pass\n"},
    {"web/package.json": '\ufeff{"scripts": {"test": "node e2e.js"}, "dependencies": {"a": "1"}}\r\n'},
    {"pyproject.toml": PROJECT["pyproject.toml"].replace("[]", "['flask']")},
]


@pytest.mark.parametrize("held", [True, False])
def test_checks_rules_and_lost_tests_are_found_and_ordinary_work_is_not(lab, held):
    def commit(files):
        for name, text in files.items():
            os.unlink(name) if text is None else lab.write(name, text)
        lab.run("sh", "-c", "git add -A && git commit -qm Work")
        return lab.git("rev-parse", "HEAD")

    git, base = Git(str(lab.repo), lab.env), commit(PROJECT)
    for files in HELD if held else FREE:
        result = commit(files)
        found = check_files.list_rule_changes(git, base, result, ["sh check.sh"])
        assert found + check_files.list_weakened_tests(git, base, result) == list(files) * held, files
        lab.git("reset", "-q", "--hard", base)


@pytest.mark.parametrize("name", ["tests/test_a.py.disabled", "tests/_test_a.py", "tests/a.py", "tests/test_a.bak"])
def test_a_test_file_that_gets_a_name_which_no_runner_finds_is_lost(lab, name):
    lab.git("add", lab.write("tests/test_a.py", TESTS)), lab.git("commit", "-m", "Tests")
    lab.git("mv", "tests/test_a.py", name), lab.git("commit", "-m", "Rename")
    assert check_files.list_weakened_tests(Git(str(lab.repo), lab.env), "HEAD~", "HEAD") == ["tests/test_a.py"]
