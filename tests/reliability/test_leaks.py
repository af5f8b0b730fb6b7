"""A secret in the environment, a prompt or a file is found nowhere that it was not meant to go."""

import os
import signal

import psutil
import pytest

from rostra.engine.context import Context
from rostra.engine.delivery import proof
from tests.forge.conftest import github  # noqa: F401
from tests.history.records import Transcript
from tests.history.test_search import found, index_path
from tests.lab.fleet import arrives, call, free, hand, item, reach
from tests.lab.lab import until
from tests.lab.standin import received, use_standin
from tests.notify.test_notifications import LOG, told
from tests.tui.terminal import Terminal
from tests.workspace.ideas import STRIPE_KEY, Idea
from tests.workspace.team import Team

pytestmark = pytest.mark.slow


def find_files(folder, word):
    """The files that hold the word, in any form that git or SQLite leaves."""
    paths = (os.path.join(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return [path for path in paths if os.path.isfile(path) and word.encode() in open(path, "rb").read()]


@pytest.mark.agents
def test_a_whole_day_leaves_no_secret_in_the_store_the_remote_or_a_notification(lab, github, monkeypatch):  # noqa: F811
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "planted-in-the-environment")
    lab.configure(f"[notify]\ncommand = '''{LOG}'''")
    secret = lab.write(lab.tmp / "secret", "planted-in-a-file")
    prompt = f"Zebra quarrel with {STRIPE_KEY}\nLAB:run=cp {secret} notes\n"
    made = call("member create", worktree=True, prompt=prompt)
    arrives(made["item_id"])
    name = free(made["name"])["name"]
    assert name.startswith("zebra-quarrel") and not any(
        "Zebra" in str(each.info) for each in psutil.process_iter(["cmdline"])
    )
    hand(name, "LAB:run=rm notes; echo 1 > a\n"), free(name)
    until(lambda: told(lab))
    call("workspace commit", target=name, message="Add a")
    call("workspace push", target=name, branch="work"), call("pr create", target=name)
    state = lab.home / ".local/state/rostra"
    assert not find_files(state / "store-files/forge", "planted-in-the-environment")
    lab.git("init", "-q", "--bare", lab.dir / "mirror"), lab.git("push", "-q", "--mirror", lab.dir / "mirror")
    call("pr merge", target=name), call("member stop", target=name), call("workspace clean", purge=True)
    call("member delete", target=name)
    until(lambda: not os.listdir(state / "store-files/forge"))
    until(lambda: not find_files(state, STRIPE_KEY), lambda: find_files(state, STRIPE_KEY))

    assert not find_files(state, "planted-in-the-environment") and not find_files(state, "GH_TOKEN")
    objects = "git cat-file --batch-all-objects --batch | grep -a 'planted\\|sk_live' || true"
    assert [lab.run("sh", "-c", objects, cwd=each).stdout for each in (lab.repo, lab.dir / "mirror")] == ["", ""]
    assert "planted" not in github.git("log", "--all", "-p") and STRIPE_KEY not in str(github.list_pulls())
    assert not find_files(state / "store-files/snapshots", "") and "zebra" not in str(told(lab)).lower()


@pytest.mark.agents
def test_a_conversation_is_not_resumed_with_another_provider(lab):
    pane = lab.pane("env", f"ANTHROPIC_BASE_URL={lab.model.url}/own", "claude")
    member = free(pane)["id"]
    hand(member, "Hello."), free(member)
    call("member stop", target=member, force=True)
    for verb in ("resume", "fork"):
        refused = call(verb, 5, target=member)
        assert refused["reason_code"] == "endpoint_differs" and "ANTHROPIC_BASE_URL" in refused["message"]
    assert call("resume", target=member, new_endpoint=True, execute=False)["reason_code"] == "dry_run"


@pytest.mark.agents
def test_opencode_gets_no_prompt_for_a_model_that_it_does_not_know(lab):
    refused = call("member create", 2, coding_agent="opencode", model="ollama/qwen3", prompt="Hello.", worktree=True)
    assert refused["reason_code"] == "bad_model" and "lab/m1" in refused["message"] and not lab.model.requests()


def test_the_words_of_a_deleted_record_leave_the_index(lab):
    gone, _ = Transcript().prompt("The xylophonist resigned").save(), Transcript().prompt("Other words").save()
    assert found("xylophonist") == [gone.id]
    os.unlink(gone.path)
    assert found("xylophonist") == [] and not find_files(os.path.dirname(index_path()), "xylophonist")


def test_a_character_that_reorders_a_diff_is_shown(lab):
    idea = Idea(Team(lab), files={"a\u202e.py": "admin = False \u202e# \u2066\n"})
    assert "+admin = False ⟨U+202E⟩# ⟨U+2066⟩" in idea.call("diff")["text"]
    assert "\u202e" not in lab.run("rostra", "workspace", "diff", "idea").stdout


def test_an_expired_prompt_is_kept_and_offered_again(lab):
    use_standin(lab)
    pane = call("member create", name="ada", coding_agent="standin")["pane_id"]
    free("ada"), lab.type(pane, "half"), reach("ada", held_because="draft_in_editor")
    late = hand("ada", "Too late?", ttl=1, wait=0)["item_id"]
    until(lambda: item(late)["outcome"] == "expired")
    with Context(supervisor=True) as ctx, pytest.MonkeyPatch.context() as patch:
        patch.setattr(proof, "LATE_SECONDS", -1), proof.collect_late(ctx)
    (advice,) = (each for each in call("brain")["advice"] if "Too late?" in each["evidence"])
    lab.keys(pane, "C-u"), call(advice["verb"], **advice["arguments"])
    until(lambda: received(lab) == ["Too late?"])
    assert call("inbox deliver", 5, again=late)["reason_code"] == "not_expired"


def test_what_is_typed_outlasts_a_killed_dash(lab):
    use_standin(lab)
    call("member create", name="ada", coding_agent="standin")
    desk = Terminal(lab, "sh -c 'echo $$ > $LAB_DIR/pid; exec rostra'")
    desk.see("ada"), desk.keys("p"), desk.type("Half a thought")
    until(lambda: find_files(lab.home / ".local/state/rostra", "Half a thought"))
    os.kill(int((lab.dir / "pid").read_text()), signal.SIGKILL)
    again = Terminal(lab, "rostra", name="again")
    again.see("ada"), again.keys("p"), again.see("Half a thought")
