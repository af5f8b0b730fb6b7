from rostra.engine.config.roles import BUILT_IN
from rostra.engine.context import Context, identity
from rostra.engine.fleet.members import MEMBERS
from tests.config.calls import call


def hire(name, role=None, **fields):
    """Start a stand-in, and give it a role and the token `name`. Returns its id."""
    member_id = call("member create", name=name, coding_agent="standin")["member_id"]
    capabilities = BUILT_IN[role].capabilities if role else ()
    with Context() as ctx:
        member = MEMBERS.get(ctx.store, member_id)
        token_hash = identity.token_hash(name)
        MEMBERS.update(ctx.store, member, role=role, capabilities=capabilities, token_hash=token_hash, **fields)
    return member_id
