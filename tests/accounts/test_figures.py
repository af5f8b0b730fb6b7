import pytest
from hypothesis import given
from hypothesis import strategies as st

from rostra.engine.accounts import burn_rate, capacity, view
from rostra.engine.accounts.quota_samples import QuotaSample
from rostra.engine.backends.values import Window
from rostra.engine.config.schema import Accounts
from tests.lab.fleet import call

NOW = 1_000_000.0


def figure(age, short, week=10.0, resets_in=7200):
    return QuotaSample("b", "h", NOW - age, (Window(300, short, NOW + resets_in), Window(10080, week, NOW + 500_000)))


def limit(age, resets_in=None):
    return QuotaSample("b", "h", NOW - age, limited=True, limited_until=resets_in and NOW + resets_in)


def assess(*stored, present=()):
    return capacity.fill_in_figures(
        capacity.Capacity(backend="b", label="l"), list(present), list(stored), Accounts(), NOW
    )


@pytest.mark.parametrize(
    ("short", "week", "level"), [(50, 0, "HIGH"), (51, 0, "MED"), (0, 80, "MED"), (0, 81, "LOW"), (104, 0, "EMPTY")]
)
def test_the_tightest_limit_gives_the_level(short, week, level):
    left = assess(figure(30, short, week))
    assert (left.capacity, left.weekly_left_pct, left.age_seconds) == (level, 100 - week, 30)


def test_a_window_that_was_reset_is_unknown_again():
    assert assess(figure(30, 100, resets_in=-1)).left_pct == 90
    gone = assess(QuotaSample("b", "h", NOW - 20_000, (Window(300, 40.0),)))
    assert (gone.capacity, gone.left_pct, gone.age_seconds) == (None, None, None)


def test_a_limit_outranks_a_stale_figure_until_its_reset_or_a_later_answer():
    assert assess(figure(60, 5), limit(30, 600)).limited_until == NOW + 600
    assert assess(figure(10, 5), present=[limit(30)]).capacity == "EMPTY"
    assert assess(limit(60)).capacity == "EMPTY"
    for over in ([figure(60, 5), limit(30, -1)], [figure(10, 5), limit(30, 600)], [figure(9000, 5), limit(5000)]):
        assert assess(*over).capacity == "HIGH"


def forecast(*recent):
    return burn_rate.forecast(assess(*recent), list(recent), NOW)


def test_burn_is_the_rate_since_the_last_reset():
    fast = forecast(figure(3000, 90), figure(1800, 10), figure(900, 29), figure(800, 28), figure(0, 40))
    assert (fast.window_minutes, fast.pct_per_hour, fast.seconds_to_empty, fast.resets_first) == (300, 60, 3600, False)
    assert forecast(figure(3600, 10), figure(0, 11)).resets_first
    assert forecast(figure(3600, 10, week=80), figure(0, 11, week=90)).window_minutes == 10080
    assert forecast(figure(0, 40)).pct_per_hour is None
    assert forecast(figure(60, 40), figure(0, 40)).seconds_to_empty is None
    assert forecast(figure(60, 40), limit(0, 600)).seconds_to_empty == 0


@given(st.lists(st.tuples(st.integers(-10, 3600), st.integers(0, 120), st.integers(-100, 9000)), max_size=8))
def test_no_history_gives_a_negative_figure(points):
    found = forecast(*(figure(age, used, resets_in=reset) for age, used, reset in sorted(points, reverse=True)))
    assert all(
        (each or 0) >= 0 for each in (found.pct_per_hour, found.seconds_to_empty, found.left_pct, found.age_seconds)
    )


def test_freshness_describes_the_figure(lab):
    assert [call(verb)["freshness"] for verb in ("auth usage", "auth capacity")] == ["STALE", "STALE"]
    rated = [view.rate_figures([assess(), assess(figure(age, 10))]) for age in (5, 300, 3600)]
    assert rated == ["LIVE", "CACHED", "STALE"]
