"""Writing a prompt with real keys: files, images, another project, a base and a preset."""

import os

import pytest

from rostra.tui.dash import mentions
from tests.lab.fleet import call, free, reach
from tests.lab.images import write_png
from tests.lab.lab import until
from tests.tui.terminal import Terminal


def drop(desk, text):
    desk.tmux("set-buffer", "--", text)
    desk.tmux("paste-buffer", "-p")


@pytest.mark.agents
def test_files_are_completed_and_images_are_named_dropped_or_pasted(lab):
    names = (lab.repo / "shot.png", lab.dir / "My Shot.png", lab.dir / "copied.png")
    images = [write_png(path, red) for red, path in enumerate(names)]
    lab.git("add", "shot.png", lab.write("src/billing_rules.py", ""))
    lab.git("commit", "-qm", "More")
    lab.write(lab.dir / "bin/xclip", f"#!/bin/sh\ncat {names[2]}").chmod(0o755)
    desk = Terminal(lab, f"DISPLAY=:none PATH={lab.dir}/bin:$PATH rostra")
    desk.see("No agents yet")
    desk.keys("n")
    desk.type("Fix @rules")
    desk.see("▸ src/billing_rules.py")
    desk.keys("Tab")
    desk.type("as in @sho")
    desk.keys("Tab")
    desk.see("1 image")
    desk.keys("Enter")
    (first,) = until(lambda: lab.model.requests("prompt"))
    assert (first["text"], first["images"]) == ("[Image #1] Fix @src/billing_rules.py as in shot.png", images[:1])

    free(call("active")["members"][0]["id"])
    desk.see("p prompt")
    desk.keys("p")
    desk.type("Compare")
    drop(desk, str(names[1]).replace(" ", "\\ ") + " ")
    desk.keys("C-v")
    desk.see("with 2 images")
    desk.keys("Enter")
    (second,) = until(lambda: lab.model.requests("prompt")[1:])
    assert second["images"] == images[1:] and "Compare My Shot.png clipboard-" in second["text"]


@pytest.mark.agents
def test_an_agent_starts_in_a_project_without_rows_and_another_on_top_of_it(lab):
    other = lab.make_repo(lab.dir / "other")
    lab.trust(lab.repo, other)
    lab.configure('[presets.deep]\nbackend = "claude"\neffort = "high"')
    call("member create", name="old", dir=str(other))
    call("member stop", target="old")
    call("member delete", target="old")
    desk = Terminal(lab, "rostra")
    desk.see("No agents yet")
    desk.keys("n")
    desk.type("First")
    desk.keys("Tab", "Right", "Enter")
    first = reach("first", project=str(other), state="idle")
    lab.git("commit", "--allow-empty", "-m", "Parent", cwd=first["cwd"])

    desk.see("p prompt")
    desk.keys("N")
    desk.type("Second")
    desk.keys("Tab", "Tab", "Right", *["Tab"] * 6, "Right")
    desk.see("on top of first")
    desk.see("from first")
    desk.keys("Enter")
    second = reach("second", project=str(other))
    assert lab.git("log", "-1", "--format=%s", cwd=second["cwd"]) == "Parent"
    assert until(lambda: lab.model.requests("prompt")[1:])[0]["effort"] == "high"


def test_only_a_paste_of_images_alone_is_a_drop(tmp_path):
    write_png(path := tmp_path / "it's a.png", 1)
    forms = (str(path), f'"{path}" ', path.as_uri(), str(path).replace(" ", "\\ ").replace("'", "\\'"))
    assert [mentions.read_dropped(each) for each in forms] == [[str(path)]] * 4
    assert not any(map(mentions.read_dropped, (f"see {path}", f"{tmp_path}/gone.png", "", "'", __file__)))


def test_only_a_mention_of_an_image_is_attached(tmp_path):
    write_png(tmp_path / "a.png", 1)
    prompt = 'See @a.png, a.png, me@a.png, @b.png, @a.py and @"/x/y z.PNG".'
    wanted = "See a.png, a.png, me@a.png, @b.png, @a.py and y z.PNG."
    assert mentions.split_images(prompt, str(tmp_path)) == (wanted, [os.path.join(tmp_path, "a.png"), "/x/y z.PNG"])
