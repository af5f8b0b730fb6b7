from rostra.engine.config import layers
from rostra.engine.context import Context
from rostra.engine.dispatch.invoke import invoke


def call(verb, *, code=0, execute=True, token=None, **arguments):
    """Run a verb in this process, check its exit code and return its receipt."""
    with Context(token=token) as ctx:
        receipt, exit_code = invoke(ctx, verb, arguments, execute=execute)
    assert exit_code == code, receipt
    return receipt


def policy(**flags):
    with Context() as ctx:
        return layers.effective_policy(ctx.project, **flags)


def workspace():
    with Context() as ctx:
        return layers.workspace_settings(ctx.store, ctx.project)
