"""`backend check`, as a user runs it on the description in the manual."""

import re
import subprocess
from pathlib import Path

import pytest

from rostra.engine.doctor import delivery_trial
from tests.agents.test_delivery_cases import obey
from tests.lab.fleet import call
from tests.lab.lab import until
from tests.lab.standin import use_standin

MANUAL = (Path(__file__).parents[2] / "docs/contributing/describing-an-agent.md").read_text()


def outcomes(receipt):
    return {each["case"]: each["outcome"] for each in receipt["findings"]}


def leftovers(lab):
    running = [each.cmdline() for each in lab.processes() if each.status() != "zombie"]
    running = [each for each in running if "rostra.cli.warm" not in each]
    return [*lab.tmp.glob("rostra-check-*"), *(argv for argv in running if "rostra.engine.supervisor" not in argv)]


@pytest.mark.agents
def test_the_manuals_description_is_proven_and_a_wrong_one_is_found_out(lab, use_agent):
    use_agent("pi")
    described = re.findall(r"^```toml\n(.*?)^```", MANUAL, re.MULTILINE | re.DOTALL)[-1]
    lab.configure(described)
    lab.model.direct = obey
    preview = lab.rostra("backend", "check", "mine")
    assert "use your mine login" in preview["message"] and not lab.model.requests()

    receipt = lab.rostra("backend", "check", "mine", "--started-by", "rostra", "-x")
    untried = {"dialog": "not_tried", "rejected-turn": "not_tried"}
    assert outcomes(receipt) == dict.fromkeys(["start", *delivery_trial.CASES], "holds") | untried, receipt["text"]
    assert (receipt["status"], call("active")["members"]) == ("ok", [])
    until(lambda: not leftovers(lab), lambda: leftovers(lab))

    # Without its prefix, pi runs a prompt that starts with `!`.
    lab.write(lab.config_file, described.replace("[backends.mine]\n", '[backends.mine]\ntext_prefix = ""\n'))
    receipt = call("backend check", name="mine", case="lookalikes", started_by="rostra", timeout=15)
    assert (receipt["reason_code"], outcomes(receipt)["lookalikes"]) == ("guarantees_broken", "broken")
    assert "as a shell command" in receipt["text"]


@pytest.mark.slow
def test_a_killed_check_leaves_no_agent_and_no_folder(lab):
    lab.configure('[backends.mute]\ncommand = ["sleep", "600"]\nidle = "^> "')
    check = subprocess.Popen(["rostra", "backend", "check", "mute", "-x"], env=lab.env, cwd=lab.repo)
    until(lambda: ["sleep", "600"] in leftovers(lab))
    check.kill()
    check.wait()
    until(lambda: not leftovers(lab), lambda: leftovers(lab))


@pytest.mark.slow
def test_an_agent_without_a_record_is_unproven_and_an_unknown_screen_gets_no_keys(lab):
    use_standin(lab)
    receipt = call("backend check", name="standin", case="short-prompt", started_by="hand")
    assert outcomes(receipt) == {"start": "holds", "short-prompt": "unproven"}

    lab.configure(f'[backends.mute]\ncommand = ["tee", "{lab.dir}/typed"]\nidle = "^> "')
    receipt = call("backend check", name="mute", case="draft", started_by="rostra", timeout=2)
    assert outcomes(receipt) == {"start": "broken", "draft": "not_tried"}
    assert "backends.mute.idle" in receipt["text"] and (lab.dir / "typed").read_text() == ""


def test_what_cannot_be_checked_is_named(lab):
    assert call("backend check", 2, name="nobody")["reason_code"] == "unknown_backend"
    assert call("backend check", 2, name="pi", case="other")["reason_code"] == "unknown_case"
    assert "npm install" in call("backend check", None, name="pi")["message"]
