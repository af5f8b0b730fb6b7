"""Whatever the state of a repository, no verb loses content, and the target moves only to what passed its check."""

import pytest

from rostra.engine.context import supervisor_control
from tests.workspace.awkward import World

STEPS = 12
SEEDS = [*range(3), *(pytest.param(seed, marks=pytest.mark.long) for seed in range(3, 60))]


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_random_verbs_lose_nothing_and_land_only_what_passed(lab, monkeypatch, seed):
    monkeypatch.setattr(supervisor_control, "ensure", lambda ctx: None)
    world = World(lab, seed)
    with world.team.ctx:
        for _ in range(STEPS):
            world.step()
        world.check_nothing_is_lost()
