import pytest

from tests.lab.warm import set_temperature


@pytest.fixture(params=["cold", "warm"])
def either_way(request, lab, monkeypatch):
    """Runs a test with each command in its caller, and again in a fork of the warm process."""
    set_temperature(lab, monkeypatch, request.param)
