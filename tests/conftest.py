import os
import shlex
import shutil
import tempfile
from contextlib import contextmanager
from unittest import mock

import pytest
from hypothesis import HealthCheck, settings

from tests.lab import agents, parts, seal
from tests.lab.lab import Lab

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# `make test-cluster` runs these, beside a cluster.
collect_ignore = [] if "LAB_ADDRESS" in os.environ else ["cluster"]


def unavailable(reason):
    """Skip with a visible reason; in CI, fail."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def require_parts():
    if not parts.installed():
        unavailable(parts.MISSING)


def use_parts(lab, *names):
    """Put these programs of `tests.lab.parts` first on the lab's PATH. Call it before anything starts."""
    require_parts()
    (links := lab.dir / "parts").mkdir(exist_ok=True)
    for name in set(names) - set(os.listdir(links)):
        (links / name).symlink_to(parts.program(name))
    # `open_lab` puts this process's PATH back.
    os.environ["PATH"] = lab.env["PATH"] = f"{links}{os.pathsep}{lab.env['PATH']}"
    lab.write(lab.home / ".bash_profile", f"PATH={shlex.quote(lab.env['PATH'])}\n")


def use_reftable(lab):
    """Keep the refs of the lab's repository, and of all later ones, in the reftable format."""
    use_parts(lab, "git")
    lab.git("config", "--global", "init.defaultRefFormat", "reftable")
    if lab.git("rev-parse", "--show-ref-format") != "reftable":
        lab.git("refs", "migrate", "--ref-format=reftable")


@contextmanager
def open_lab(with_agents):
    """A new lab, which is also this process's environment and folder while it is open."""
    if with_agents and not seal.has_namespaces():
        unavailable("The real agents run only inside Linux namespaces, which are not to be had here.")
    if with_agents and not agents.installed():
        unavailable("The real agents are not installed. Run `make agents`.")
    lab = Lab(tempfile.mkdtemp(prefix=""), with_agents)
    try:
        with pytest.MonkeyPatch.context() as patch:
            for name, value in lab.env.items():
                patch.setenv(name, value)
            patch.chdir(lab.repo)
            if os.environ.get("LAB_REFTABLE"):
                use_reftable(lab)
            yield lab
    finally:
        lab.close()
        shutil.rmtree(lab.dir, ignore_errors=True)


@pytest.fixture(autouse=True)
def keep_environment():
    """`monkeypatch` may be undone after the lab has closed, and would then give the next test that lab's PATH."""
    with mock.patch.dict(os.environ):
        yield


@pytest.fixture
def lab(request):
    """The real agents are on its PATH only for a test that is marked `agents`."""
    with open_lab(request.node.get_closest_marker("agents") is not None) as lab:
        yield lab


@pytest.fixture(params=[pytest.param(name, marks=pytest.mark.agents) for name in agents.NAMES])
def backend(request):
    """Runs a test once for each real agent."""
    return request.param


def each_agent(*, long=()):
    """Like the fixture `backend`, but the agents in `long` are left to `make test-long`."""
    marks = {name: [pytest.mark.agents, *([pytest.mark.long] if name in long else [])] for name in agents.NAMES}
    return pytest.mark.parametrize("backend", [pytest.param(name, marks=marks[name]) for name in marks])
