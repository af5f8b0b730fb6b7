"""An image goes with its prompt as it was when it was given, and the agent's record must show it."""

import os
import re

import pytest

from tests.lab.fleet import arrives, call, free, hand, item
from tests.lab.images import write_png
from tests.lab.lab import until
from tests.workspace.team import Team


def last_request(lab):
    request = lab.model.requests("prompt")[-1]
    return re.sub(r"^(\[Image #?\d+\] ?)+", "", request["text"]).strip(), request["images"]


def test_images_reach_the_model_with_a_first_prompt_and_a_later_one(lab, backend, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(lab.home / "my state"))
    first, second = write_png(lab.repo / "a b.png", 1), write_png(lab.repo / "c.png", 2)
    made = call("member create", name="m", coding_agent=backend, prompt="LAB:slow=3", attach=["a b.png"])
    long = "\n".join(f"Line {number} of a long report, to be read with both pictures." for number in range(30))
    queued = hand("m", long, attach=["c.png", "a b.png"])
    write_png(lab.repo / "c.png", 3)
    arrives(made["item_id"])
    assert lab.model.requests("prompt")[0]["images"] == [first]
    arrives(queued["item_id"])
    assert last_request(lab) == (long, [second, first])
    free("m")
    arrives(hand("m", "/what is @", attach=["a b.png"])["item_id"])
    assert last_request(lab)[1] == [first] and last_request(lab)[0].endswith("/what is @")
    free("m")
    assert not list((lab.home / "my state").rglob("*.png"))


@pytest.mark.agents
def test_an_expired_prompt_is_sent_again_with_its_image(lab):
    image = write_png(lab.repo / "a.png", 1)
    call("member create", name="m", prompt="LAB:slow=4")
    late = hand("m", "Look", attach=["a.png"], ttl=1)["item_id"]
    os.unlink(lab.repo / "a.png")
    until(lambda: item(late)["outcome"] == "expired")
    arrives(call("inbox deliver", again=late)["items"][0]["id"])
    assert last_request(lab) == ("Look", [image])


def test_what_cannot_be_attached_is_refused_with_its_cause(lab):
    worker = Team(lab).worker("one", capabilities=("member:*",))
    write_png(lab.repo / "a.png", 1)
    lab.write("text.png", "words")
    (lab.repo / "big.png").write_bytes((lab.repo / "a.png").read_bytes().ljust(21 << 20))
    os.mkfifo(lab.repo / "pipe.png")
    (worker.path / "link.png").symlink_to(lab.repo / "a.png")

    def refuse(*attach, **more):
        arguments = {"prompt": "Look", "attach": list(attach)} | more
        return call("member create", code=None, execute=False, **arguments)["reason_code"]

    assert refuse(str(worker.path / "link.png"), token=worker.token) == "image_outside_folder"
    assert [refuse(name) for name in ("gone.png", "text.png", "pipe.png", ".", "big.png")] == [
        *("image_unreadable", "not_an_image", "not_an_image", "not_an_image", "input_too_large")
    ]
    (lab.repo / "cut.png").write_bytes((lab.repo / "a.png").read_bytes()[:60])
    assert refuse("cut.png") == "not_an_image"
    assert refuse(*["a.png"] * 7) == "input_too_large"
    assert refuse("a.png", prompt=None) == "invalid_arguments"
    assert refuse("a.png", coding_agent="gemini") == "images_unsupported"
