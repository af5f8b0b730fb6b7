"""Finds what a result changes about the things that judge or restrain workers: checks, tests, rules and CI."""

import json
import os
import posixpath
import re
import tomllib
from collections import Counter
from collections.abc import Callable
from typing import Any

from rostra.engine.system.git import GITLINK, Git, TreeChange
from rostra.engine.system.shell_words import list_run_words
from rostra.engine.workspace.change import hooks

_RULES = re.compile(
    r"""rostra\.(toml|lock) | \.(github|gitea|forgejo)/(workflows|actions)/.* | (\.github/|\.gitea/|docs/)?CODEOWNERS
    | \.(circleci|ci|buildkite|woodpecker|husky|githooks)/.* | Jenkinsfile
    | (\.(gitlab-ci|travis|drone|woodpecker)|(azure|bitbucket)-pipelines)\.ya?ml
    | (.*/)?( (AGENTS(\.override)?|CLAUDE(\.local)?|GEMINI)\.md | \.mcp\.json | opencode\.jsonc?
        | \.(claude|codex|opencode|agents|cursor|gemini)/.*
        | \.?(pytest|tox|mypy)\.(ini|toml) | \.?ruff\.toml | \.flake8 | \.coveragerc | noxfile\.py | \.golangci\.\w+
        | (jest|vitest|playwright|eslint)\.config\.\w+ | \.(mocharc|eslintrc)(\.\w+)? )""",
    re.VERBOSE,
)
_READS = {"make": ("Makefile", "GNUmakefile", "makefile"), "just": ("justfile",), "task": ("Taskfile.yml",)}
_READS |= dict.fromkeys(("npm", "pnpm", "yarn", "bun"), ("package.json",))
_SECTIONS: dict[str, tuple[Callable[[str], Any], tuple[str, ...]]] = {
    "package.json": (json.loads, ("scripts", "jest", "mocha", "eslintConfig", "lint-staged")),
    "pyproject.toml": (
        lambda text: tomllib.loads(text).get("tool", {}),
        ("pytest", "tox", "mypy", "pyright", "ruff", "coverage"),
    ),
    "setup.cfg": (
        lambda text: dict(re.findall(r"^\[(.*)\]((?:\s*\n(?!\[).*)*)", text, re.MULTILINE)),
        ("tool:pytest", "flake8", "mypy"),
    ),
}
"""Files that also hold dependencies. Only these parts of them say how the work is checked."""

_TEST_PATH = re.compile(r"(^|/)(tests?|specs?|__tests__)/|(^|/)test_[^/]*$|([._](test|spec)|[a-z]Tests?)\.\w+$")
_COLLECTED = re.compile(
    r"""( (^|/)test_[^/]* | [._](test|spec) | [a-z]Tests? ) \.(py|go|[cm]?[jt]sx?|rb|java|kt|cs|php|sh)$""", re.VERBOSE
)
"""The names by which runners find files. A test that leaves such a file for another kind no longer runs."""
_TEST = re.compile(
    r"""^\s*(?:async\s+)?(def test\w*|func Test\w*|(?:it|test)[ (]\s*['"`][^'"`\n]*|#\[(?:\w+::)?test|@Test\b)""",
    re.MULTILINE,
)
_SKIP = re.compile(
    r"\b(pytest\.(mark\.)?(skip|xfail|exit)|unittest\.(skip|expectedFailure)|skipTest|t\.Skip"
    r"|(it|test|describe)\.(skip|only|todo)|x(it|describe)\(|collect_ignore"
    r"|def pytest_(collect|ignore|runtest|session))|#\[ignore|@(Disabled|Ignore)"
)


def list_rule_changes(git: Git, base: str, result: str, commands: list[str]) -> list[str]:
    """Return the changed files that these commands run, or that configure checks, hooks, agents or CI."""
    scripts = _list_scripts(git, base, commands)

    def is_rule(path: str) -> bool:
        if (name := posixpath.basename(path)) in _SECTIONS:
            return _read_sections(name, git.read_file(base, path)) != _read_sections(name, git.read_file(result, path))
        return path in scripts or bool(_RULES.fullmatch(path) or hooks.MANAGER_FILES.fullmatch(path))

    return list(filter(is_rule, git.changed(base, result)))


def _list_scripts(git: Git, base: str, commands: list[str]) -> set[str]:
    """Return the files that the commands run, and those that these run in turn."""
    tracked, found, due = git.list_entries(base), set[str](), [("", command) for command in commands]
    for folder, text in due:
        folders = {"", folder, *re.findall(r"(?:\bcd|\s-C|--prefix) +([\w./-]+)", text)}
        names = {name for word in list_run_words(text) for name in (word, *_READS.get(word, ()))}
        for path in {posixpath.normpath(posixpath.join(each, name)) for each in folders for name in names}:
            if path in tracked and path not in found and tracked[path][0] != GITLINK:
                found.add(path)
                script = git.read_file(base, path)
                if path.endswith("package.json"):
                    script = json.dumps(_read_sections("package.json", script)[0])
                if not path.endswith((".py", ".js", ".ts", ".mjs", ".rb")):
                    due.append((posixpath.dirname(path), script))
    return found


def _read_sections(name: str, text: str) -> list[Any]:
    parse, wanted = _SECTIONS[name]
    try:
        table = parse(text.removeprefix("\ufeff")) if text else {}
        return [table.get(each) for each in wanted]
    except (ValueError, AttributeError):
        return [text]


def list_weakened_tests(git: Git, base: str, result: str) -> list[str]:
    """Return the files that lose a test which no other gains, or in which more tests are skipped."""
    changed = [
        each
        for each in git.compare(base, result)
        if (_TEST_PATH.search(each.path) or each.path.endswith((".rs", "conftest.py")))
        and GITLINK not in (each.old_mode, each.new_mode)
    ]
    blobs = git.read_blobs(blob for each in changed for blob in (each.old_id, each.new_id) if int(blob, 16))
    texts = {blob: os.fsdecode(data) for blob, data in blobs.items()}
    old = {each.path: Counter(_TEST.findall(texts.get(each.old_id, ""))) for each in changed}
    new = {each.path: Counter(_TEST.findall(texts.get(each.new_id, ""))) for each in changed}
    lost, moved = sum(old.values(), Counter()) - sum(new.values(), Counter()), {each.new_id for each in changed}
    was, now = (sum((each[path] for path in filter(_COLLECTED.search, each)), Counter[str]()) for each in (old, new))
    lost |= was - now

    def is_weakened(each: TreeChange) -> bool:
        if not int(each.new_mode) and not old[each.path]:
            return each.old_id not in moved and bool(_TEST_PATH.search(each.path))
        before, after = (len(_SKIP.findall(texts.get(blob, ""))) for blob in (each.old_id, each.new_id))
        judges = old[each.path] or each.path.endswith("conftest.py")
        return bool(lost & (old[each.path] - new[each.path]) or (judges and after > before))

    return [each.path for each in changed if is_weakened(each)]
