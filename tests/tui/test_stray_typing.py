"""Text that is typed where no text is taken changes nothing, and the dash lands only the change that it showed."""

import asyncio
import random
import time

import pytest
from textual.events import Key, Paste
from textual.keys import _character_to_key

from rostra.engine.dispatch import catalog
from rostra.tui.verb_runner import VerbRunner
from tests.tui import scenes
from tests.tui.brain.test_brain_screens import troubled
from tests.tui.harness import SMALL, Fixed, drive, dry_run, eventually, play, screen_text, see, settle, shell
from tests.tui.map import scenes as map_scenes
from tests.workspace.ideas import STRIPE_KEY, Idea
from tests.workspace.team import Team

WORDS = [
    "Looks",
    "bad,",
    "drop",
    "it",
    "all",
    "yes",
    "no",
    "undo",
    "x-ray",
    "Xylophone",
    "Dynamic",
    "Let's",
    "hi",
    "I",
    "i",
    "u",
    "a",
    "an",
    "a1",
    "3",
    "keep",
    "Kill",
    "that",
    "xy",
    "uk",
    "land",
    "merge",
    "Check",
    "Wait",
    "Yes",
    "y",
    "why",
    "ok",
    "just",
    "look",
    "good",
    "stop!",
    "Lu",
    "buy",
    "delete.",
    "Close",
    "Run",
    "if",
    "is",
    "in",
    "it,",
    "up",
    "us",
    "jk",
    "All",
    "2nd",
]
FIRST_WORDS = ["Looks", "yes", "2nd", "all", "hi", "Xylophone", "do", "bad", "no,", "please", "Try"]
HARMLESS = {"attach", "advice snooze", "workspace check"}
"""What one key does with no confirmation."""
SCREENS = {
    "list": ("dash", ""),
    "review tab": ("dash", "] ]"),
    "review": ("dash", "d"),
    "history": ("dash", "H"),
    "help": ("dash", "?"),
    "land": ("dash", "L"),
    "undo": ("dash", "u"),
    "answer": ("dash", "a"),
    "map": ("map", ""),
    "task's review": ("map", "w enter"),
    "brain": ("brain", ""),
}


def accept_everything(pane):
    gateway = {"dash": scenes.full, "map": lambda: map_scenes.gateway(map_scenes.shop()), "brain": troubled}[pane]()
    gateway.answers["member create"] = dry_run(
        "start", name="new", backend="claude", permissions="own", cwd="/w", member_id="mb-new"
    )
    for verb in catalog.load_all():
        if verb.mutates:
            gateway.answers.setdefault(verb.name, dry_run("act", commit_message="Work"))
    return gateway


async def type_line(app, text, gap):
    """Type text and Enter. To the app the keys are `gap` seconds apart, and what each began has time to show."""
    for key in [*text, "enter"]:
        app.typing.last_at = time.monotonic() - gap
        app.post_message(Key(_character_to_key(key) if len(key) == 1 else key, key if len(key) == 1 else None))
        app.call_later((taken := asyncio.Event()).set)
        await taken.wait()
        await asyncio.sleep(0.005)


@pytest.mark.slow
@pytest.mark.parametrize("screen", SCREENS)
def test_random_sentences_and_enter_confirm_nothing(lab, clock, monkeypatch, screen):
    (pane, keys), chance = SCREENS[screen], random.Random(screen)
    gateway = accept_everything(pane)
    monkeypatch.setattr(VerbRunner, "hand_over", lambda _, argv, *rest: gateway.executed.append(argv))

    async def scenario(pilot):
        app = pilot.app
        monkeypatch.setattr(app, "exit", lambda *_: None)
        for first in [*FIRST_WORDS, *chance.sample(WORDS, 6)]:
            await play(pilot, *keys.split())
            app.typing.last_at -= 5
            sentence = " ".join([first, *chance.choices(WORDS, k=chance.randint(len(first) == 1, 3))])
            await play(pilot, "f12")
            await type_line(app, sentence, chance.choice([0, 0.1, 0.3]))
            await settle(pilot)
            assert {each[0] for each in gateway.executed} <= HARMLESS, sentence
            await play(pilot, *["escape"] * (len(app.screen_stack) + 1))
            await app.show_pane(pane)

    drive(shell(gateway, pane), scenario, SMALL)


def test_a_comment_after_a_refused_key_lands_nothing(lab, clock):
    gateway = accept_everything("dash")

    async def scenario(pilot):
        await play(pilot, "]", "]", "c")
        await type_line(pilot.app, "Looks bad, drop it", 0.2)
        await settle(pilot)
        assert "ignored until you pause" in screen_text(pilot.app) and len(pilot.app.screen_stack) == 1
        await play(pilot, "L", lambda app: app.post_message(Paste("text\n")), "L", "o", "L", "enter")
        assert [each[0] for each in gateway.executed] == ["workspace integrate"]

    drive(shell(gateway), scenario, SMALL)


def test_text_that_runs_on_from_the_key_of_its_dialog_takes_a_second_enter(lab, clock):
    gateway = accept_everything("dash")

    async def scenario(pilot):
        await play(pilot)
        await type_line(pilot.app, "n", 0.4)
        await play(pilot, "escape")
        await type_line(pilot.app, "pwait", 0.1)
        await settle(pilot)
        assert "enter again if it belongs here" in screen_text(pilot.app) and not gateway.executed
        await play(pilot, "enter")
        await type_line(pilot.app, "pGo on", 0.1)
        await play(pilot, "p", "=and stop", "enter")
        assert [each[1]["prompt"] for each in gateway.executed] == ["wait", "Go on", "and stop"]

    drive(shell(gateway), scenario, SMALL)


def test_a_quick_y_counts_unless_a_word_goes_on(lab, clock):
    gateway = accept_everything("dash")

    async def scenario(pilot):
        for text, executed in (("yl", 0), ("y", 1)):
            await play(pilot, "X")
            pilot.app.typing.last_at = time.monotonic()
            for letter in text:
                pilot.app.post_message(Key(letter, letter))
            await eventually(pilot.app, lambda: len(pilot.app.screen_stack) == 1)
            await settle(pilot)
            assert len(gateway.executed) == executed

    drive(shell(gateway), scenario, SMALL)


@pytest.mark.slow
def test_the_dash_lands_the_change_that_it_showed_or_asks_again(lab):
    idea = Idea(Team(lab), files={"a": "1\n"})

    async def scenario(pilot):
        app = pilot.app
        await see(app, "idea")
        await play(pilot, "L")
        await see(app, "land 1 file")
        idea.write({"b": "", "README.md": None})
        await play(pilot, "enter")
        await see(app, "land 3 files")
        assert "now deletes README.md" in " ".join(screen_text(app).replace("│", " ").split())
        await play(pilot, "enter")
        assert lab.git("ls-files") == "README.md"
        await play(pilot, "escape", "d")
        await see(app, "3 files +")
        await play(pilot, "escape")
        idea.write({"a": "unseen\n"})
        await play(pilot, "L", "enter")
        assert "changed since you saw it: it has other content in a." in screen_text(app)
        await play(pilot, "y")
        assert lab.git("ls-files").split() == ["a", "b"]

    drive(shell(Fixed()), scenario, (120, 30))


@pytest.mark.slow
def test_a_key_is_marked_in_the_review_and_one_key_lets_it_through(lab):
    Idea(Team(lab), files={"pay.py": f'STRIPE = "{STRIPE_KEY}"\n'})
    gateway = Fixed()

    async def scenario(pilot):
        app = pilot.app
        await see(app, "idea")
        await play(pilot, "d")
        await see(app, "! Stopped: it has a key on line 1")
        shown = app.pane.detail.review.changes.change_id
        await play(pilot, "L", "enter", "L")
        await see(app, "! let it through")
        await play(pilot, "!", "enter")
        assert [(each[1]["expect"], each[1]["allow"]) for each in gateway.executed] == [(shown, ["pay.py"])]

    drive(shell(gateway), scenario, (120, 30))
    assert (lab.repo / "pay.py").exists()
