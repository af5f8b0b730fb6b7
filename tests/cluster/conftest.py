import pytest

from tests.cluster.namespace import Namespace


@pytest.fixture
def night(lab, monkeypatch):
    monkeypatch.delenv("KUBECONFIG")
    namespace = Namespace(lab)
    yield namespace
    # pytest shows this if the test has failed.
    for log in lab.home.glob(".local/state/rostra/faults.log"):
        print(log.read_text()[-4000:])
    namespace.close()
