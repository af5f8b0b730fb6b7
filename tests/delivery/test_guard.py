"""Each check of the guard, at the moment when only that check can stop it. No supervisor runs."""

import time
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from rostra.engine.context import Context, supervisor_control
from rostra.engine.delivery import guard, prompt_queue, proof, rejections, remote_typing
from rostra.engine.errors import Refused, Unavailable
from rostra.engine.fleet import observe
from rostra.engine.fleet.members import MEMBERS
from rostra.engine.system.processes import Process
from rostra.engine.system.tmux import Tmux
from tests.lab.fleet import call
from tests.lab.lab import until
from tests.lab.standin import received, use_standin


class Desk:
    """A stand-in, last seen idle with an empty editor."""

    def __init__(self, lab, ctx):
        self.lab, self.ctx = lab, ctx
        made = call("member create", name="a", coding_agent="standin", permissions="own")
        self.id, self.pane = made["member_id"], made["pane_id"]
        self.look = self.wait_for(None)

    def wait_for(self, blocker):
        return until(lambda: (look := observe.look_at_member(self.ctx, self.id)).member.blocker == blocker and look)

    def queue(self, text, **changes):
        item = prompt_queue.enqueue(self.ctx, self.look.member, text)
        return prompt_queue.update_item(self.ctx, item, **changes) if changes else item

    def read(self, item):
        item = prompt_queue.get(self.ctx, item.id)
        return item.stage, item.held_because

    def type(self, item, **seen):
        return guard._type_item(self.ctx, item, self.look._replace(**seen), time.time())

    def advance(self, **options):
        guard.advance_queue(self.ctx, self.id, **options)

    @property
    def editor(self):
        return self.lab.screen(self.pane).rpartition(">")[2].strip()


@pytest.fixture
def desk(lab, monkeypatch):
    monkeypatch.setattr(supervisor_control, "ensure", lambda ctx: None)
    use_standin(lab)
    with Context() as ctx:
        ctx.begin_executing()
        yield Desk(lab, ctx)


def test_nothing_is_typed_when_a_check_fails_after_the_look(desk, monkeypatch):
    item = desk.queue("hello")
    assert desk.type(item, pane=None) == desk.type(item, sight=None) == "state_unknown"
    for owner, name, answer, reason in (
        (Process, "in_foreground", False, "not_in_foreground"),
        (type(desk.ctx.backend("standin")), "find_submit_keys", (), "no_submit_key"),
        (Tmux, "paste", False, "person_typing"),
    ):
        with monkeypatch.context() as patch:
            patch.setattr(owner, name, lambda *_, answer=answer: answer)
            assert (desk.type(item), desk.read(item)[0]) == (reason, "waiting")
    call("inbox cancel", id=item.id)
    assert (desk.type(item), desk.editor, received(desk.lab)) == (None, "", [])


def test_one_prompt_goes_at_a_time_and_none_past_a_draft(desk):
    first, second = desk.queue("one"), desk.queue("two")
    desk.lab.type(desk.pane, "draft"), desk.lab.see(desk.pane, "draft")
    for fresh in (False, True):
        desk.advance(fresh=fresh)
        assert (desk.read(first), desk.editor) == (("waiting", "draft_in_editor"), "draft")
    desk.lab.keys(desk.pane, "C-u"), until(lambda: not desk.editor)
    desk.advance()
    assert (desk.read(first)[0], desk.read(second)[0], until(lambda: received(desk.lab))) == (
        "sent",
        "waiting",
        ["one"],
    )


@pytest.mark.parametrize("fault", ["suspended", "press", "paste"])
def test_a_fault_after_the_paste_submits_nothing_and_holds_the_queue(desk, monkeypatch, fault):
    def fail(*_):
        raise Unavailable("tmux_timeout", "No answer.")

    faults = {"suspended": (Process, lambda _: True), "press": (Tmux, lambda *_: False), "paste": (Tmux, fail)}
    first, second = desk.queue("one"), desk.queue("two")
    with monkeypatch.context() as patch:
        patch.setattr(guard, "SECOND_LOOK_SECONDS", 0.5), patch.setattr(Process, "in_foreground", lambda _: True)
        patch.setattr(faults[fault][0], fault, faults[fault][1])
        desk.type(first)
    desk.advance()
    assert (desk.read(first)[0], desk.read(second), received(desk.lab)) == (
        "unknown",
        ("waiting", "unknown_delivery"),
        [],
    )


def test_a_prompt_that_stays_in_the_editor_is_not_called_sent(desk, monkeypatch):
    monkeypatch.setattr(guard, "RELEASE_SECONDS", 0.3)
    monkeypatch.setattr(Tmux, "press", lambda *_: True)
    desk.type(item := desk.queue("one"))
    assert (desk.read(item), desk.editor) == (("unknown", "still_in_editor"), "one")


@pytest.mark.parametrize("sign", ["find_turn", "shows_rejection"])
def test_a_prompt_that_a_hook_put_back_or_that_began_a_turn_was_sent(desk, monkeypatch, sign):
    monkeypatch.setattr(guard, "RELEASE_SECONDS", 3), monkeypatch.setattr(Tmux, "press", lambda *_: True)
    monkeypatch.setattr(proof if sign == "find_turn" else type(desk.ctx.backend("standin")), sign, lambda *_: True)
    desk.type(item := desk.queue("one"))
    assert desk.read(item)[0] == "sent"


def test_a_draft_that_is_begun_during_the_checkpoint_is_seen(desk):
    desk.ctx.before_turn = lambda *_: (desk.lab.type(desk.pane, "draft"), desk.lab.see(desk.pane, "draft"))
    item = desk.queue("one")
    desk.advance()
    assert (desk.read(item), desk.editor) == (("waiting", "draft_in_editor"), "draft")


@pytest.mark.parametrize(
    ("has_typed", "in_mode", "stage"), [(1, False, "unknown"), (1, True, "sent"), (0, False, "sent")]
)
def test_text_that_shows_only_after_a_persons_key_is_not_submitted(desk, monkeypatch, has_typed, in_mode, stage):
    backend, asked = type(desk.ctx.backend("standin")), []

    def list_panes(_):
        asked.append(True)
        return {desk.pane: SimpleNamespace(in_mode=in_mode, key_at=time.time() if has_typed else None)}

    monkeypatch.setattr(Tmux, "panes", list_panes), monkeypatch.setattr(backend, "holds", lambda *_: bool(asked))
    desk.type(item := desk.queue("one"))
    assert desk.read(item)[0] == stage


@pytest.mark.parametrize(("taken", "left"), [(0, "a.png"), (1, "a.pngb.png"), (2, "a.pngb.pngone"), (3, "")])
def test_each_image_shows_before_the_next_paste(desk, monkeypatch, taken, left):
    """The agent takes `taken` of the three pastes as it should."""
    good = [(1, ""), (2, ""), (2, "one")][:taken]
    monkeypatch.setattr(type(desk.ctx.backend("standin")), "holds_with_images", lambda *given: given[2:] in good)
    monkeypatch.setattr(guard, "SECOND_LOOK_SECONDS", 0.4)
    desk.type(item := desk.queue("one", images=["a.png", "b.png"]))
    until(lambda: (desk.editor, received(desk.lab)) == (left, [] if left else ["a.pngb.pngone"]))
    assert desk.read(item)[0] == ("unknown" if left else "sent")


def test_only_a_rejected_prompt_is_cleared_from_the_editor_and_only_while_the_agent_lives(desk, monkeypatch):
    cleared, member = [], desk.look.member
    monkeypatch.setattr(rejections, "clear_returned_prompt", lambda _, item, __: cleared.append(item.body))
    monkeypatch.setattr(proof, "collect", lambda _, item, __: replace(item, outcome=item.body))
    desk.queue("hook_rejected", stage="unknown"), desk.queue("completed", stage="unknown")
    guard.settle_open_items(desk.ctx, replace(member, state="exited")), guard.settle_open_items(desk.ctx, member)
    assert cleared == ["hook_rejected"]


def test_a_guest_is_asked_again_about_a_prompt_whose_answer_was_lost(desk, monkeypatch):
    asked, _ = [], desk.queue("one", stage="unknown")
    monkeypatch.setattr(remote_typing, "send_item", lambda _, item, __: asked.append(item.body))
    desk.advance(), monkeypatch.setattr(remote_typing, "can_send_again", lambda *_: True), desk.advance()
    assert asked == ["one"]


def test_a_prompt_whose_typist_died_is_unknown_and_an_expired_one_is_not_typed(desk):
    late, cut_off = desk.queue("late", expires_at=1), desk.queue("one", stage="typing", typed_at=time.time())
    desk.advance()
    assert (desk.read(late)[0], desk.read(cut_off)[0], desk.editor) == ("done", "unknown", "")
    assert prompt_queue.get(desk.ctx, late.id).body == "late"


def test_words_that_were_cut_off_are_taken_up_only_as_they_were_left(desk, monkeypatch):
    def take_up():
        guard._take_up_again(desk.ctx, item, observe.look_at_member(desk.ctx, desk.id))
        found = desk.read(item)
        prompt_queue.update_item(desk.ctx, prompt_queue.get(desk.ctx, item.id), stage="unknown", held_because=None)
        return found

    item = desk.queue("ours", stage="unknown", typed_at=time.time())
    with monkeypatch.context() as patch:
        patch.setattr(Process, "in_foreground", lambda _: False)
        assert take_up() == ("unknown", None)
    assert take_up()[0] == "waiting"
    desk.lab.type(desk.pane, "theirs"), desk.lab.see(desk.pane, "theirs")
    assert (take_up(), received(desk.lab)) == (("unknown", "draft_in_editor"), [])
    desk.lab.keys(desk.pane, "C-u"), desk.lab.type(desk.pane, "ours"), desk.lab.see(desk.pane, "ours")
    with monkeypatch.context() as patch:
        patch.setattr(Tmux, "press", lambda *_: True), patch.setattr(guard, "RELEASE_SECONDS", 0.2)
        assert take_up() == ("unknown", "still_in_editor")
    with monkeypatch.context() as patch:
        patch.setattr(Tmux, "press", lambda *_: False), patch.setattr(guard, "_wait_for_release", lambda *_: True)
        assert take_up() == ("unknown", "still_in_editor")
    monkeypatch.setattr(guard, "_can_take_up_again", lambda *_: True), desk.advance()
    assert desk.read(item)[0] == "sent" and until(lambda: received(desk.lab)) == ["ours"]


def test_only_rostras_own_words_to_an_idle_worker_are_taken_up(desk):
    member = replace(desk.look.member, role="worker", state="idle", state_since=0)
    desk.queue("first")
    item = replace(desk.queue("ours"), stage="unknown", mark="1", session_id="s", key="rostra:a", typed_at=1)
    assert guard._can_take_up_again(desk.ctx, item, member)
    others = {"stage": "sent", "held_because": "busy", "mark": None, "session_id": None, "key": None}
    for name, value in (others | {"typed_at": time.time()}).items():
        assert not guard._can_take_up_again(desk.ctx, replace(item, **{name: value}), member), name
    for name, value in {"role": None, "state": "busy", "state_since": time.time()}.items():
        assert not guard._can_take_up_again(desk.ctx, item, replace(member, **{name: value})), name

    guard.require_alive(member)
    for changes, code in (({"state": "lost"}, "target_not_alive"), ({"background_id": "1"}, "in_background")):
        with pytest.raises(Refused) as caught:
            guard.require_alive(replace(member, **changes))
        assert caught.value.reason_code == code
    with pytest.raises(Refused, match=r"a is exited \(it crashed\), so"):
        guard.require_alive(replace(member, state="exited", reason="it crashed"))


@pytest.mark.parametrize(
    ("stages", "blocker", "asleep", "reason"),
    [
        ([], None, False, None),
        ([], "busy", True, "asleep"),
        (["sent"], None, False, "turn_not_ended"),
        (["sent", "waiting"], None, False, "earlier_prompt"),
        (["typing"], None, False, "earlier_prompt"),
        (["waiting"], "busy", False, "busy"),
        (["waiting", "unknown"], "busy", True, "unknown_delivery"),
    ],
)
def test_the_reason_for_waiting(stages, blocker, asleep, reason):
    before = [SimpleNamespace(stage=stage) for stage in stages]
    assert guard.hold_reason(SimpleNamespace(blocker=blocker, asleep=asleep), before) == reason


@pytest.mark.parametrize(
    ("body", "menu", "stage", "sent"),
    [
        ("/compact", "chosen", "sent", ["/compact"]),
        ("/compact now", "chosen", "sent", ["/compact now "]),
        ("/compac", "shown", "done", []),
        ("/compact now", "absent", "unknown", []),
    ],
)
def test_a_slash_command_is_submitted_only_if_the_menu_offers_it(desk, monkeypatch, body, menu, stage, sent):
    def read_menu(_, sight, name):
        return menu if any(line.rstrip() == f"> {name}" for line in sight.screen.lines) else "absent"

    monkeypatch.setattr(type(desk.ctx.backend("standin")), "read_slash_command", read_menu)
    monkeypatch.setattr(guard, "MENU_SECONDS", 0.1), monkeypatch.setattr(guard, "SECOND_LOOK_SECONDS", 20)
    if menu == "absent":
        monkeypatch.setattr(guard, "SECOND_LOOK_SECONDS", 0.3)
    # The stand-in has no Backspace.
    press = Tmux.press
    monkeypatch.setattr(Tmux, "press", lambda *a: press(a[0], a[1], ["C-u"] if "BSpace" in a[2] else a[2], a[3]))
    desk.type(item := desk.queue(body, kind="slash"))
    assert (desk.read(item)[0], desk.editor) == (stage, "/compact" if menu == "absent" else "")
    until(lambda: received(desk.lab) == sent)


@pytest.mark.parametrize(
    ("kind", "body", "completes", "presses"),
    [
        ("slash", "/model", True, 2),
        ("slash", "/model", False, 1),
        ("slash", "/model x", True, 1),
        ("prompt", "/model", True, 1),
    ],
)
def test_enter_is_pressed_again_only_if_it_completed_a_commands_name(desk, monkeypatch, kind, body, completes, presses):
    """No Enter reaches the stand-in. If it `completes`, the editor holds the text and a space from then on."""
    backend, pressed = type(desk.ctx.backend("standin")), []
    monkeypatch.setattr(Tmux, "press", lambda *_: pressed.append(True) or True)
    monkeypatch.setattr(backend, "as_text", lambda _, text: text)
    monkeypatch.setattr(backend, "holds", lambda *_: completes or not pressed)
    monkeypatch.setattr(backend, "read_slash_command", lambda *_: "absent" if pressed else "chosen")
    monkeypatch.setattr(guard, "RELEASE_SECONDS", 1.5 if kind == "prompt" else 10)
    monkeypatch.setattr(guard, "_wait_for_release", lambda *_: True)
    desk.type(desk.queue(body, kind=kind))
    assert len(pressed) == presses


def test_a_name_counts_as_erased_only_if_our_keys_emptied_the_editor(desk, monkeypatch):
    monkeypatch.setattr(guard, "RELEASE_SECONDS", 0.2)
    with monkeypatch.context() as patch:
        patch.setattr(Tmux, "press", lambda *_: False)
        assert not guard._erase_name(desk.ctx, desk.look, "/x")
    desk.lab.type(desk.pane, "longer"), desk.lab.see(desk.pane, "longer")
    assert not guard._erase_name(desk.ctx, desk.look, "/x")


def test_a_command_keeps_the_time_of_its_first_enter_if_no_second_is_pressed(desk, monkeypatch):
    presses, times = iter([5.0, None]), []
    for name in ("_wait_for_menu", "_was_completed", "_wait_for_release"):
        monkeypatch.setattr(guard, name, lambda *_: True)
    monkeypatch.setattr(guard, "_submit", lambda *_: next(presses))
    monkeypatch.setattr(prompt_queue, "mark_sent", lambda *given: times.append(given[2]))
    desk.type(desk.queue("/model", kind="slash"))
    assert times == [5.0]


def test_a_command_that_shows_for_a_moment_after_enter_is_not_submitted_twice(desk, monkeypatch):
    shown = iter([True])
    monkeypatch.setattr(type(desk.ctx.backend("standin")), "holds", lambda *_: next(shown, False))
    assert not guard._was_completed(desk.ctx, desk.look, "/model")


@pytest.mark.parametrize(("kind", "is_released"), [("slash", True), ("prompt", False)])
def test_a_menu_in_place_of_the_editor_proves_only_a_slash_command(desk, monkeypatch, kind, is_released):
    menu = SimpleNamespace(state="unknown", editor=None)
    monkeypatch.setattr(type(desk.ctx.backend("standin")), "look", lambda *_: menu)
    monkeypatch.setattr(proof, "find_turn", lambda *_: None), monkeypatch.setattr(guard, "RELEASE_SECONDS", 0.5)
    item = replace(desk.queue("/model", kind=kind), mark="1")
    assert guard._wait_for_release(desk.ctx, item, desk.look) == is_released


def test_enter_waits_for_the_agents_delay_and_notes_go_along(desk, monkeypatch):
    monkeypatch.setattr(desk.ctx.backend("standin"), "submit_delay", 0.4)
    member = MEMBERS.update(desk.ctx.store, desk.look.member, notes={"drop": "A file was dropped."})
    began, pressed, press = time.monotonic(), [], Tmux.press
    monkeypatch.setattr(Tmux, "press", lambda *given: pressed.append(time.monotonic()) or press(*given))
    desk.type(item := desk.queue("one"), member=replace(member, session_id="guessed", session_sure=False))
    assert pressed[0] - began >= 0.4 and prompt_queue.get(desk.ctx, item.id).session_id is None
    assert "A file was dropped." in until(lambda: received(desk.lab))[0]


def test_notes_go_along_only_with_a_prompt(desk):
    member = MEMBERS.update(desk.ctx.store, desk.look.member, notes={"drop": "A file was dropped."})
    desk.type(desk.queue("Rostra says", kind="notice"), member=member)
    assert until(lambda: received(desk.lab)) == ["Rostra says"]
