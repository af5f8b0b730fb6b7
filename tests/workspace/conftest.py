import pytest

from rostra.engine.context import supervisor_control
from tests.workspace.team import Team


@pytest.fixture
def team(lab, monkeypatch):
    """With no supervisor, which would find that these workers have no panes. A test runs the duty that it needs."""
    monkeypatch.setattr(supervisor_control, "ensure", lambda ctx: None)
    team = Team(lab)
    yield team
    team.ctx.close()


@pytest.fixture
def origin(lab):
    """A bare repository that main follows."""
    lab.git("init", "-q", "--bare", "-b", "main", bare := lab.dir / "origin.git")
    lab.git("remote", "add", "origin", bare)
    lab.git("push", "-qu", "origin", "main")
    return bare
