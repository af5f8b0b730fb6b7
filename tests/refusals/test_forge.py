"""Pull requests."""

import pytest

from rostra.engine.config import forge_token
from rostra.engine.context import Context
from rostra.engine.fleet.members import MEMBERS
from rostra.engine.forge import moving, records
from tests.forge.work import attend, listed, make_worktree, push_as_colleague
from tests.lab.fleet import call
from tests.refusals.asserting import raises, refuse

pytestmark = [pytest.mark.usefixtures("unsupervised"), pytest.mark.slow]


def test_each_wrong_step_of_a_pull_request(lab, gitea):
    folder = make_worktree(lab, "one", {"a": "1\n"})
    refuse("no_pull_request", "pr create one", "pr show", target="one")
    number = call("pr create", target="one", tend=True)["number"]
    refuse("base_changed", "is main, and not other", "pr merge", target="one", base="other")
    refuse("comment_not_found", "no comment `c-1`", "pr forward", target="one", comment=["c-1"])

    lab.git("switch", "-qc", "aside", cwd=folder), attend()
    assert "no longer on rostra/one" in listed("one")["why"]
    lab.git("switch", "-q", "rostra/one", cwd=folder)

    push_as_colleague(lab, "rostra/one", {"b": ""}), call("pr show", target="one")
    with Context() as ctx, raises("behind_base", "workspace sync one"):
        moving.update_pull(ctx, None, records.PULLS.first(ctx.store, "1"))

    gitea.comment(number, "reviewer", "Why?")
    (comment,) = call("pr show", target="one")["comments"]
    with Context() as ctx:
        MEMBERS.delete(ctx.store, "1")
    refuse("no_member", "Start one there", "pr forward", target="one", comment=[comment["id"]])
    gitea.api("PATCH", f"{gitea.path}/pulls/{number}", state="closed")
    refuse("pull_request_closed", "Reopen it", "pr merge", target="one")


def test_a_forge_that_cannot_be_asked(lab, gitea, monkeypatch):
    make_worktree(lab, "one", {"a": "1\n"}), call("pr create", target="one")
    with monkeypatch.context() as patch:
        patch.setenv("GITEA_TOKEN", "made-up")
        refuse("forge_login", "Make a new token", "pr merge", target="one")
        patch.setattr(forge_token, "_held", {})
        refuse("token_missing", "$GITEA_TOKEN", "pr merge", target="one")
    gitea.relay.shutdown(), gitea.relay.server_close()
    refuse("forge_unreachable", gitea.url, "pr merge", target="one")
    call("config set", key="forge.url", value="http://127.0.0.1:1")
    refuse("forge_changed", "no token goes there", "pr merge", target="one")
