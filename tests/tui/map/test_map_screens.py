import pytest

from rostra.engine.errors import RostraError
from rostra.engine.verbs.map import MapResult
from tests.tui.harness import dry_run, receipt
from tests.tui.map import scenes
from tests.tui.map.scenes import ODD, gateway, shop, task

TO_A_LINE = ("enter", "=jj")


def test_a_map_without_tasks_says_what_to_press(snap, size):
    snap(gateway(MapResult()), size=size, pane="map")


def test_the_graph_shows_edges_members_collisions_and_the_critical_path(snap, size):
    snap(gateway(shop()), size=size, pane="map")


def test_500_tasks_are_folded(snap, size):
    snap(gateway(scenes.large()), size=size, pane="map")


@pytest.mark.slow
def test_a_parked_task_shows_its_failed_check(snap, size):
    snap(gateway(shop()), "w", size=size, pane="map")


@pytest.mark.slow
def test_a_store_that_cannot_be_read_is_a_message(snap, size):
    snap(gateway(RostraError("store_locked", "The store is locked by another process.")), size=size, pane="map")


def test_the_file_view_puts_collisions_first(snap, size):
    snap(gateway(shop()), "f", "d", size=size, pane="map")


def test_a_comment_is_written_under_the_diff(snap, size):
    snap(gateway(shop()), *TO_A_LINE, "c", "=Use Decimal", size=size, pane="map")


@pytest.mark.slow
def test_review_shows_comments_under_their_lines(snap, size):
    snap(gateway(shop()), *TO_A_LINE, "c", "=Use Decimal for money.", "enter", size=size, pane="map")


def test_the_round_is_confirmed_with_its_command(snap, size):
    answers = {"task reopen": dry_run("send task 3 back to invoices")}
    snap(gateway(shop(), answers), *TO_A_LINE, "c", "=Use Decimal.", "enter", "r", size=size, pane="map")


def test_a_diff_that_cannot_be_read_says_why(snap, size):
    answers = {"workspace diff": receipt("The worktree of invoices has gone.", code=5)}
    snap(gateway(shop(), answers), "enter", size=size, pane="map")


def test_a_question_stands_above_its_answer(snap, size):
    asking = task(1, "Add the endpoint", "asking", (), None, "invoices")
    asking.question = "Should a draft invoice be listed too?\nThe issue does not say, and the old export left them out."
    snap(gateway(scenes.run([asking]), {"map task": scenes.details(asking, "")}), "a", size=size, pane="map")


def test_odd_text_stays_text(snap, size):
    work = scenes.run([task(1, ODD, "submitted", (), ODD, "日本語" * 9), task(2, ODD, "blocked", [1], ODD)])
    snap(gateway(work, {"map task": scenes.details(work.tasks[0], ODD)}), size=size, pane="map")


@pytest.mark.parametrize("steps", [(), ("f",), TO_A_LINE], ids=["graph", "files", "review"])
def test_40_columns(snap, steps):
    snap(gateway(shop()), *steps, size=(40, 24), pane="map")
