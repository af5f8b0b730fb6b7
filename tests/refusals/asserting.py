"""Two ways to say that something is refused, with which code and in which words."""

from contextlib import contextmanager

import pytest

from rostra.engine.errors import RostraError
from tests.lab.fleet import call


def refuse(reason, words, verb, /, **arguments):
    receipt = call(verb, None, **arguments)
    assert (receipt["reason_code"], receipt["status"] != "ok") == (reason, True), receipt
    assert words in receipt["message"], receipt
    return receipt


@contextmanager
def raises(reason, words):
    with pytest.raises(RostraError) as caught:
        yield
    assert caught.value.reason_code == reason and words in caught.value.message, caught.value.message
