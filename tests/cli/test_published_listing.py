import json
import sys

from rostra.engine.context import Context, supervisor_control
from rostra.engine.fleet import freshness
from rostra.engine.supervisor.duties.publish_listing import Duty
from rostra.engine.system import published_listing
from tests.lab.fleet import call, reach
from tests.lab.lab import until
from tests.lab.standin import use_standin


def test_the_published_listing_is_used_only_while_it_is_exact(lab, monkeypatch):
    monkeypatch.setattr(supervisor_control, "ensure", lambda ctx: None)
    use_standin(lab)
    call("member create", name="ada", coding_agent="standin")
    reach("ada", state="idle")

    def publish():
        with Context(supervisor=True) as ctx:
            freshness.mark_observed(ctx, ctx.socket)
            Duty(ctx).tick()
            return published_listing.read_listing()

    def run_command(**env):
        publish()
        done = lab.run(sys.executable, "-X", "importtime", "-m", "rostra.cli", "active", "--json", env=env, check=False)
        return json.loads(done.stdout), "msgspec" in done.stderr

    # As in the supervisor, a connection stays open, so that SQLite keeps its log.
    with Context() as held:
        held.store.value("SELECT 1")
        assert json.loads(until(publish)) == call("active")
        assert until(lambda: (ran := run_command())[1] is False and ran[0])["members"][0]["name"] == "ada"
        assert run_command(ROSTRA_TOKEN="stale")[0]["reason_code"] == "invalid_token"
        assert run_command(TMUX="/other/socket,1,0")[1]

        call("member rename", target="ada", name="bea")
        assert published_listing.read_listing() is None
        assert json.loads(until(publish))["members"][0]["name"] == "bea"
        lab.configure("[ui]\nmouse = false")
        assert published_listing.read_listing() is None
        until(publish)
        monkeypatch.setattr(published_listing, "FRESH_SECONDS", 0)
        assert published_listing.read_listing() is None
