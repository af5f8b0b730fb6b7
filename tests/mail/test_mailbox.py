"""The rules of mail and its notice, with no pane: nothing here is typed."""

import pytest

from rostra.engine import limits
from rostra.engine.context import Context, identity
from rostra.engine.delivery import prompt_queue
from rostra.engine.fleet.members import MEMBERS
from rostra.engine.lifecycle import launch
from rostra.engine.mail import sending
from rostra.engine.supervisor.duties.announce_mail import Duty
from tests.config.calls import call


@pytest.fixture
def ctx(lab):
    with Context() as ctx:
        ctx.begin_executing()
        yield ctx


@pytest.fixture
def ann(ctx):
    member = launch.new_member(ctx, name="ann", backend="claude", cwd=ctx.cwd, project=ctx.project)
    member.token_hash = identity.token_hash("ann")
    MEMBERS.insert(ctx.store, member)
    return member


def send(ctx, member, text="hello"):
    return sending.send(ctx, member and member.id, text, sender_id=None, run_id=None).seq


def notices(ctx):
    return [item for item in prompt_queue.open_items(ctx) if item.kind == "notice"]


def test_reading_drops_the_notice_and_does_not_acknowledge(ctx, ann):
    cursors = [send(ctx, ann, f"n{n}") for n in range(3)]
    send(ctx, None, "for the operator")
    assert [item.body for item in notices(ctx)] == [sending.NOTICE]
    assert sending.unread_counts(ctx.store) == {ann.id: 3, "operator": 1}
    first = call("inbox", token="ann", limit=2)
    assert ([each["body"] for each in first["messages"]], first["has_more"]) == (["n0", "n1"], True)
    assert notices(ctx)
    assert call("inbox", token="ann", after=first["next_cursor"])["next_cursor"] == cursors[2]
    assert not notices(ctx) and sending.unread_counts(ctx.store) == {"operator": 1}
    assert len(call("inbox", token="ann")["messages"]) == 3

    call("inbox ack", token="ann", cursor=cursors[1], execute=False)
    assert [call("inbox ack", token="ann", cursor=cursors[1])["acknowledged"] for _ in range(2)] == [2, 0]
    assert [each["body"] for each in call("inbox", token="ann")["messages"]] == ["n2"]
    assert len(call("inbox", token="ann", after=0)["messages"]) == 3
    assert call("inbox ack", token="ann", cursor=cursors[2] + 1, code=2)["reason_code"] == "invalid_cursor"
    assert [each["body"] for each in call("inbox")["messages"]] == ["for the operator"]


def test_acknowledging_mail_that_was_never_shown_warns(ctx, ann):
    shown, hidden = send(ctx, ann, "shown"), send(ctx, ann, "hidden")
    call("inbox", token="ann", limit=1)
    assert not call("inbox ack", token="ann", cursor=shown).get("warnings")
    for execute in (False, True):
        receipt = call("inbox ack", token="ann", cursor=hidden, execute=execute)
        assert (receipt["warnings"], receipt["unread"]) == (["mail_unread"], 1)
        assert f"rostra inbox --after {shown}" in receipt["message"]
    assert [each["body"] for each in call("inbox", token="ann", after=shown)["messages"]] == ["hidden"]


def test_mail_that_comes_during_a_notices_turn_gets_the_next_notice(ctx, ann):
    send(ctx, ann)
    typed = prompt_queue.mark_sent(ctx, notices(ctx)[0])
    send(ctx, ann)
    Duty(ctx).tick()
    assert notices(ctx) == [typed]
    prompt_queue.finish(ctx, typed, "accepted")
    Duty(ctx).tick()
    (second,) = notices(ctx)
    prompt_queue.finish(ctx, second, "accepted")
    Duty(ctx).tick()
    assert not notices(ctx)


def test_a_full_queue_loses_no_mail(ctx, ann):
    waiting = [prompt_queue.enqueue(ctx, ann, "prompt") for _ in range(limits.WAITING_PROMPTS)]
    send(ctx, ann)
    assert not notices(ctx) and sending.count_unread(ctx.store, ann.id) == 1
    prompt_queue.finish(ctx, waiting[0], "canceled")
    Duty(ctx).tick()
    assert len(notices(ctx)) == 1


def test_a_stopped_member_is_told_once_it_runs_again(ctx, ann):
    MEMBERS.update(ctx.store, ann, state="exited")
    send(ctx, ann)
    Duty(ctx).tick()
    assert not notices(ctx)
    MEMBERS.update(ctx.store, ann, state="idle")
    Duty(ctx).tick()
    assert len(notices(ctx)) == 1


def test_pages_are_bounded_and_messages_whole(ctx):
    for letter in "ab":
        send(ctx, None, letter * limits.MESSAGE_BYTES)
    page = call("inbox")
    assert ([each["body"] for each in page["messages"]], page["has_more"]) == (["a" * limits.MESSAGE_BYTES], True)
