"""The manual's examples and links."""

import re
import shlex
from pathlib import Path

import pytest

from rostra.cli import command_line
from rostra.engine.context import supervisor_control
from tests.lab.fleet import call

TOP = Path(__file__).parents[2]
PAGES = [TOP / "README.md", *sorted((TOP / "docs").rglob("*.md"))]
PLAN = '[[task]]\nkey = "a"\ntitle = "A"\n'


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


@pytest.mark.agents
@pytest.mark.parametrize("page", ["README.md", "docs/getting-started.md"])
def test_a_first_session_works_as_written(lab, page):
    script = "".join(blocks(TOP / page, "sh"))
    lab.run("bash", "-e", "-o", "pipefail", "-c", script)
    assert lab.model.prompts() == re.findall(r"echo '(.*?)'", script)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
@pytest.mark.slow
def test_each_command_is_understood(lab, page, monkeypatch, capfd):
    """As a dry run in an empty project, so its target may be missing; but its words are right and nothing faults."""
    monkeypatch.setattr(supervisor_control, "ensure", lambda ctx: None)
    for line in re.findall(r"(?:^|\| )rostra (.*)", "".join(blocks(page, "sh")), re.MULTILINE):
        words = shlex.split(re.split(r" [|>]|; | &&", line)[0], comments=True)
        words = ["stdin.md" if word == "-" else word for word in words if word not in ("-x", "--execute", "--follow")]
        for name in filter(re.compile(r"\w+\.(md|txt|toml)").fullmatch, words):
            lab.write(name, PLAN if name.endswith(".toml") else "a.py:1: text\n")
        code = command_line.run(["--json", *words, *(["--help"] if words[0] in ("mcp", "demo") else [])])
        said = capfd.readouterr().out
        assert code != 1 and '"reason_code":"invalid_arguments"' not in said, (line, said)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
@pytest.mark.slow
def test_each_file_is_valid(lab, page):
    for text in blocks(page, "toml"):
        if "[[task]]" in text:
            lab.rostra("task", "import", lab.write("plan.toml", text))
        elif "[colors]" not in text:
            ours = "[archetypes." in text or not text.startswith(("archetype", "# rostra.toml"))
            if ours:
                lab.write(lab.config_file, text)
            else:
                lab.write("rostra.toml", text)
            call("config check")


def test_each_link_leads_somewhere_and_each_page_is_listed():
    for page in [*PAGES, TOP / "CHANGELOG.md"]:
        for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / name if name else page
            assert target.exists(), (page.name, name)
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE) if anchor else []
            anchors = [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
            assert not anchor or anchor in anchors, (page.name, name, anchor)
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(TOP)})" not in PAGES[0].read_text()] == []


def test_each_code_and_key_in_the_references_tables_is_in_the_source():
    source = "".join(path.read_text() for folder in ("engine", "tui") for path in (TOP / folder).rglob("*.py"))
    tables = (TOP / "cli/reference_tables.md").read_text().partition("\n## Agents")[0]
    named = set(re.findall(r"`([a-z]+(?:[_-][a-z]+)+)`", tables))
    assert (
        len(named) > 100
        and sorted(name for name in named if name.replace("-", "_") not in source.replace("-", "_")) == []
    )
