import pytest

from tests.reliability.night import Night


@pytest.mark.agents
@pytest.mark.timeout(700)
def test_a_short_night(lab):
    figures = Night(lab, tasks=8, seed=1, trouble_seconds=6).run(seconds=600)
    assert figures["faults"] == []
    assert figures["outcomes"] == {"landed": 4, "parked": 2, "held": 2, "waiting": 1}
    assert figures["interruptions"] == ["reboot", "steering", "suspend", "urgent task"]
    assert figures["troubles"].keys() == {"outage", "limit"} and figures["supervisor_kills"] == 2
