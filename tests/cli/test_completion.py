import shutil

import pytest

from rostra.cli import completion
from tests.config.calls import call
from tests.conftest import open_lab, unavailable
from tests.lab.standin import use_standin
from tests.lab.warm import set_temperature

pytestmark = pytest.mark.slow
SHELLS = {
    "bash": (["--norc"], 'eval "$(rostra completion bash)"'),
    "zsh": (["-f"], 'autoload compinit; compinit -uD; eval "$(rostra completion zsh)"'),
    "fish": (["--no-config"], "rostra completion fish | source"),
}


@pytest.fixture(scope="module", params=["cold", "warm"])
def fleet(request):
    with open_lab(False) as lab, pytest.MonkeyPatch.context() as patch:
        set_temperature(lab, patch, request.param)
        use_standin(lab)
        call("member create", name="billing", coding_agent="standin")
        yield lab, call("task create", title="Add: a, b $(touch pwned)")["task_id"]


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_completes_in_the_real_shell(fleet, shell):
    if not shutil.which(shell):
        unavailable(f"{shell} is not installed.")
    (lab, task_id), (flags, setup) = fleet, SHELLS[shell]
    pane = lab.pane(shell, *flags)
    lab.type(pane, f"{setup}; echo rea''dy\n")
    lab.see(pane, "ready")
    for typed, whole in [
        ("rostra member cap\tbil\t", "rostra member capture billing"),
        ("rostra task show tk\t", f"rostra task show {task_id}"),
    ]:
        lab.type(pane, typed)
        lab.see(pane, whole)
        lab.keys(pane, "C-u")
    assert not (lab.repo / "pwned").exists()


def test_each_kind_has_its_names(fleet):
    def names(kind, typed="", token=None):
        return [item.value for item in completion.candidates(kind, typed, {"token": token})]

    assert names("task") == [fleet[1]] and names("task", "1") == ["1"]
    assert names("role") == ["lead", "worker", "reviewer"]
    assert names("backend", "st") == ["standin"]
    assert names("member") == ["billing"] and names("member", token="stale") == []
    with completion.Context() as ctx:
        assert all(list(completion.SOURCES[kind](ctx, "")) == [] for kind in ("assignment", "item", "host"))
