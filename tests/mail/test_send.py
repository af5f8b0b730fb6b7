import json

import pytest

from rostra.engine.context import Context
from rostra.engine.mail import sending
from rostra.engine.work.run import runs
from tests.config.calls import call
from tests.lab.lab import until
from tests.lab.standin import received, use_standin
from tests.mail.people import hire

pytestmark = pytest.mark.slow


def test_mail_is_stored_and_only_the_notice_is_typed(lab):
    use_standin(lab)
    boss, _ = hire("boss", "lead"), hire("ann", "worker")
    text = "!touch pwned\n\x1b[31m secret é"
    call("send", target="ann", message=text, execute=False)
    with Context() as ctx:
        assert runs.current(ctx) is None
    call("send", target="ann", message=text)
    until(lambda: received(lab, "ann") == [sending.NOTICE], lambda: received(lab))
    (letter,) = call("inbox", token="ann")["messages"]
    assert (letter["sender"], letter["body"]) == ("operator", text)
    assert "secret" not in json.dumps(call("receipts"))

    call("send", token="ann", target="lead", message="x", code=4)
    with Context() as ctx:
        run = runs.RUNS.update(ctx.store, runs.current(ctx), lead_id=boss)
    assert call("send", token="ann", target="lead", message="done")["target"] == "boss"
    call("send", token="ann", target="operator", message="help")
    assert [each["sender"] for each in call("inbox")["messages"]] == ["ann"]
    call("send", token="ann", target="ann", message="x", code=6)
    call("send", token="stale", target="operator", message="x", code=6)
    call("send", target="ann", message=" ", code=2)
    call("send", target="ann", message="x" * (64 * 1024 + 1), code=2)

    call("member stop", target="ann")
    assert call("send", target="ann", message="later")["warnings"] == ["recipient_not_running"]
    with Context() as ctx:
        runs.RUNS.update(ctx.store, run, state="stopped")
    assert call("send", target="boss", message="x", code=5)["reason_code"] == "run_stopped"
