from tests.forge.conftest import gitea, gitea_server, github, site, unsupervised  # noqa: F401
from tests.workspace.conftest import origin, team  # noqa: F401
