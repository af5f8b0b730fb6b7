from contextlib import closing

import pytest

from rostra.engine.context import supervisor_control
from tests.conftest import require_parts, use_parts
from tests.forge.gitea import GiteaSite, shared_server
from tests.forge.github import GitHubSite


@pytest.fixture(scope="session")
def gitea_server():
    require_parts()
    with shared_server() as server:
        yield server


@pytest.fixture
def gitea(gitea_server, lab):
    with closing(GiteaSite(lab, gitea_server)) as site:
        yield site


@pytest.fixture
def github(lab):
    use_parts(lab, "gh")
    with closing(GitHubSite(lab)) as site:
        yield site


@pytest.fixture(params=[pytest.param(name, marks=pytest.mark.slow) for name in ("github", "gitea")])
def site(request):
    """Runs a test once for each forge."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def unsupervised(monkeypatch):
    """No supervisor starts, so the test decides when the forge is polled."""
    monkeypatch.setattr(supervisor_control, "ensure", lambda ctx: None)
