"""Plans as other tools write them."""

import pytest

from rostra.engine.errors import Usage
from rostra.engine.work.task import plans
from tests.lab.fleet import call

SPEC_KIT = """# Tasks: Albums

## Phase 1: Setup

- [x] T001 Create the project
- [ ] T002 [P] Configure linting
- [ ] T003 [P] Configure CI

## Phase 2: User Story 1

- [ ] T012 [P] [US1] Create Album in src/album.py
- [ ] T013 [P] [US1] Create Photo
- [ ] T014 [US1] Implement AlbumService (depends on T012, T013)
- [ ] T015 [US1] Add the endpoint (depends on T001-T003)
"""


def read(text):
    return [(each.title, each.refs) for each in plans.parse(text).entries]


def test_kiros_marks_and_numbers():
    plan = "- [-] 1. A\n  - [ ] 1.1 Part\n- [x] 2. Done\n- [~] 3. B\n- [ ]* 4. C\n"
    assert read(plan) == [("A", []), ("B", ["1"]), ("C", ["3"])]


def test_spec_kits_ids_phases_and_dependencies():
    assert read(SPEC_KIT) == [
        ("Configure linting", []),
        ("Configure CI", []),
        ("Create Album in src/album.py", ["T002", "T003"]),
        ("Create Photo", ["T002", "T003"]),
        ("Implement AlbumService", ["T012", "T013"]),
        ("Add the endpoint", ["T014", "T002", "T003"]),
    ]


def test_plain_phases_are_in_order_and_their_tasks_are_not():
    assert read("## Phase 1\n- [ ] A\n- [ ] B\n## Phase 2\n- [ ] C") == [("A", []), ("B", []), ("C", ["1", "2"])]


def test_a_plan_with_no_order_says_so(lab):
    assert "any task may start first" in call("task import", plan="- [ ] 2 cats\n- [ ] *B* (priority: 2)")["message"]
    assert [(each["title"], each["priority"]) for each in call("task ready")["tasks"]] == [("*B*", 2), ("2 cats", 0)]
    assert "order" not in call("task import", plan=SPEC_KIT)["message"]


@pytest.mark.parametrize("text", ['{"master": {"tasks": []}}', '\ufeff[\n {"id": 1}]', "Just do it."])
def test_another_format_is_told_which_are_accepted(text):
    with pytest.raises(Usage, match=r"Markdown checklist.*TOML"):
        plans.parse(text)
