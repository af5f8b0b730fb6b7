import pytest

from rostra.engine.errors import Usage
from rostra.engine.work.result import holds
from rostra.engine.work.task import plans
from tests.lab.fleet import call

PLAN = """# Invoices

Customers can download their invoices.

## Storage
- [x] Choose a database (key: choice)
- [ ] Add the table (key: schema, after: choice)
  It needs an index.
  - [ ] on the customer

  ```
  - [ ] not a task
  ```
<!-- - [ ] nor this -->

## API
1. [ ] Add `GET /invoices` (after: schema; backend: codex, model: gpt-x)
2. [ ] Document it (see the wiki) (after: 3)

* Later:
    * [ ] Export as PDF
    * [ ] ~~Export as fax~~
    * [a link](https://example.invalid)
"""
TASKS = [
    ("Add the table", "Storage", []),
    ("Add `GET /invoices`", "API", ["schema"]),
    ("Document it (see the wiki)", "API", ["3"]),
    ("Export as PDF", "Later", []),
]


@pytest.mark.parametrize(
    "text",
    [
        PLAN,
        "\ufeff" + PLAN.replace("\n", "\r\n"),
        f"```markdown\n{PLAN}```\n",
        PLAN.replace("- [ ] Add", "-[ ] Add"),
        PLAN.replace("- [ ] Add", "[] Add"),
        PLAN.replace("[ ]", "[\u00a0]").replace("[x]", "[X]"),
        PLAN.replace("    *", "\t*").replace("\n", "  \n"),
    ],
)
def test_a_checklist_is_read_as_people_write_it(text):
    goal, entries, left_out = plans.parse(text)
    assert [text.splitlines()[line - 1].strip() for line in left_out] == ["* [a link](https://example.invalid)"]
    assert goal == "Invoices\n\nCustomers can download their invoices."
    assert [(each.title, each.group, each.refs) for each in entries] == TASKS
    assert entries[0].description.startswith("It needs an index.") and "not a task" in entries[0].description


def test_an_indented_checklist_is_not_taken_for_code():
    assert [each.title for each in plans.parse("    - [ ] One\n    - [ ] Two\n").entries] == ["One", "Two"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("\ufeff\n", "is empty"),
        ("```toml\n[[task]]\ntitle = \n```", "line 3"),
        ("- one\n- two", "no boxes"),
        ("- [x] one", "already checked"),
        ("\n- [ ] one (after: 7)", "Line 2 waits for item 7"),
    ],
)
def test_a_checklist_that_cannot_be_meant_is_refused(text, words):
    with pytest.raises(Usage, match=words):
        plans.parse(text)


def test_text_that_no_worker_would_be_told_is_warned_of(lab):
    plan = "The goal.\n- [x] One\n- [ ] Two\n- [?] Half done\n## API\nAll need a login.\n- [ ] Three (after: 2)\n"
    receipt = call("task import", plan=plan)
    assert receipt["warnings"] == ["text_left_out", "numeric_key"]
    assert "lines 4, 6 is in no task" in receipt["message"] and "2 is task 1" in receipt["message"]


def test_a_plan_names_its_goal_and_each_tasks_backend_and_model(lab):
    assert "Line 1: " in call("task import", None, plan="- [ ] One (backend: nonesuch)")["message"]
    assert "needs a backend" in call("task import", 2, plan='[[task]]\ntitle = "One"\nmodel = "m"')["message"]
    call("task import", plan=PLAN)
    assert [each["waits_for"] for each in call("task list")["tasks"]] == [None, "1", "2", None]
    assert "backend: codex\nmodel: gpt-x" in call("task show", task="2")["text"]
    call("task edit", task="2", coding_agent="claude")
    assert "backend: claude\ncreated" in call("task show", task="2")["text"]
    assert call("run report")["report"]["goal"].startswith("Invoices")


@pytest.mark.parametrize(
    ("glob", "held", "free"),
    [
        ("*.lock", "a/b/uv.lock", "lock"),
        (".github/", ".github/workflows/ci.yml", "github/x"),
        ("migrations", "app/migrations/1.sql", "app/migrations.py"),
        ("**/secrets/*", "secrets/key", "nosecrets/key"),
        ("./src/**/*.sql", "src/a.sql", "lib/src/a.sql"),
        ("/setup.py", "setup.py", "a/setup.py"),
    ],
)
def test_a_hold_covers_what_its_glob_means(glob, held, free):
    assert holds.matches_glob(held, glob) and not holds.matches_glob(free, glob)
