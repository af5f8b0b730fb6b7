import pytest

from tests.lab.fleet import call
from tests.lab.standin import use_standin


@pytest.mark.slow
def test_a_dry_run_names_the_worktree_that_is_then_made(lab):
    use_standin(lab)
    task = call("task create", title="Add the cart")["task_id"]
    for verb, arguments in (
        ("member create", {"name": "a", "worktree": True}),
        ("spawn", {"role": "worker", "task": task}),
    ):
        planned, made = (call(verb, coding_agent="standin", execute=each, **arguments) for each in (False, True))
        assert planned["worktree"] == made["worktree"]
        assert f"worktree {planned['worktree']}" in lab.git("worktree", "list", "--porcelain").splitlines()
