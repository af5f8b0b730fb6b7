import pytest

from tests.lab.standin import use_standin


@pytest.fixture
def team(lab):
    """A lab with the backend `standin`."""
    use_standin(lab)
    return lab
