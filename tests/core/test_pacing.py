import threading

import pytest

from rostra.engine.context import Context
from rostra.engine.store import events
from rostra.engine.supervisor import pacing


@pytest.mark.slow
def test_a_resting_duty_wakes_when_the_store_changes_and_when_the_supervisor_stops(lab, monkeypatch):
    monkeypatch.setattr(pacing, "QUIET_SECONDS", -1)
    monkeypatch.setattr(pacing, "REST_SECONDS", 3600)
    with Context(supervisor=True) as ctx, Context(supervisor=True) as other:
        pacer = pacing.Pacer(ctx, threading.Event())
        assert pacer.watch_store()

        def rest_until(wake):
            answers = []
            assert pacer.watch_store()
            duty = threading.Thread(target=lambda: answers.append(pacer.pause(0, may_rest=True)), daemon=True)
            duty.start()
            assert pacer.pause(0.1, may_rest=False) and duty.is_alive()
            wake()
            duty.join()
            return answers

        def change():
            events.record(other.store, "test.changed")
            pacer.watch_store()

        assert rest_until(change) == [True]
        assert rest_until(pacer.stop) == [False]
