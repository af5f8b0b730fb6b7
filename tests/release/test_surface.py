"""Verbs, flags, receipts, tools and config keys only grow."""

from tests.release import surface


def test_nothing_that_was_released_is_gone():
    gone = surface.recorded() - set(surface.facts())
    assert {line for line in gone if ": requires " not in line} == set()


def test_no_released_verb_requires_more():
    assert surface.new_requirements() == set()


def test_all_that_is_new_is_recorded():
    assert set(surface.facts()) - surface.recorded() == set(), "Run `make reference`."
