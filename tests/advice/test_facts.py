from hypothesis import given
from hypothesis import strategies as st

from rostra.engine.accounts.capacity import Capacity
from rostra.engine.accounts.quota_samples import QuotaSample
from rostra.engine.advice import chart_series, ranking
from rostra.engine.advice.facts import Facts
from rostra.engine.backends.values import Window
from rostra.engine.dispatch import catalog
from rostra.engine.drive import backend_choice
from rostra.engine.drive.run_snapshot import RunSnapshot
from rostra.engine.fleet.members import Member


def member(member_id, name="billing", **more):
    fixed = {"backend": "codex", "origin": "spawned", "project": "/", "cwd": "/", "socket": "", "created_at": 0}
    return Member(id=member_id, name=name, **fixed | {"named": True, "launch": 1, "state_since": 0} | more)


def advised(*members, **more):
    return ranking.run_rules(Facts(now=100, members={each.id: each for each in members}, **more), catalog)


def left(label, level, pct=None, backend="codex", members=0):
    return Capacity(backend=backend, label=label, capacity=level, left_pct=pct, members=members)


def test_the_longest_wait_comes_first_and_a_shared_name_is_no_target():
    found = advised(
        member("mb-1", "docs", state="idle", unseen=True),
        member("mb-2", state="waiting", state_since=50),
        member("mb-3", state="waiting", state_since=10),
        shared_names={"billing"},
    )
    assert [each.command for each in found] == ["rostra attach mb-3", "rostra attach mb-2", "rostra attach docs"]
    assert [each.age_seconds for each in found] == [90, 50, 100]
    assert len({each.id for each in found}) == 3


def test_a_member_at_its_limit_is_moved_only_if_an_account_has_room():
    limited, empty = member("mb-1", state="limited", account="work"), left("work", "EMPTY", 0)
    assert advised(limited, capacities=[empty, left("home", "EMPTY", 0)])[0].verb == "attach"
    (found,) = advised(limited, capacities=[empty, left("home", "HIGH", 90)])
    assert found.command == "rostra auth rotate --member billing --execute"
    assert advised(member("mb-1", state="idle", account="home"), capacities=[empty]) == []


def test_the_seat_with_most_left_is_chosen_and_equals_take_turns_only_where_named():
    def best(*accounts, spread):
        seat = backend_choice.choose_best([backend_choice.Candidate(each, None) for each in accounts], spread=spread)
        return seat and seat.left.label

    assert best(left("a", "HIGH", 60), left("b", "HIGH", 90, members=5), spread=True) == "b"
    assert best(left("a", "LOW", 5), left("b", None), spread=False) == "b"
    assert best(left("a", None, members=1), left("b", None), spread=True) == "b"
    assert best(left("a", None, members=1), left("b", None), spread=False) == "a"
    assert best(left("a", "EMPTY", 0), spread=True) is None


@given(st.sets(st.tuples(st.integers(0, 9), st.integers(0, 9)).filter(lambda edge: edge[0] > edge[1])))
def test_held_up_counts_each_waiting_task_once(edges):
    def behind(task):
        return {each for later, earlier in edges if earlier == task for each in {later} | behind(later)}

    after = {later: [earlier for each, earlier in edges if each == later] for later, _ in edges}
    assert RunSnapshot(after=after).held_up() == {earlier: len(behind(earlier)) for _, earlier in edges}


def test_a_long_series_is_thinned_to_its_newest_point_and_a_reset_is_no_burn():
    history = [QuotaSample("codex", "/", at, (Window(300, at / 10 % 60),)) for at in range(1000)]
    points = chart_series.left_over_time(history, 300)
    assert len(points) <= chart_series.POINTS and points == sorted(points) and points[-1] == (999, 60.1)
    assert chart_series.burn_over_time([(0, 50), (1800, 40), (3600, 100), (7200, 95)]) == [(1800, 20), (7200, 5)]
    assert chart_series.burn_over_time([(0, 50), (3600, 40), (3601, 39)])[-1] == (3601, 11)
