import pytest

from tests.drive import plans
from tests.forge.conftest import gitea, gitea_server  # noqa: F401


@pytest.fixture(params=["local", "pr"])
def destination(request, lab, monkeypatch):
    """Runs a test once with results that land on the local branch, and once through pull requests on Gitea."""
    monkeypatch.setattr(plans, "FORGE", request.getfixturevalue("gitea") if request.param == "pr" else None)
    return request.param
