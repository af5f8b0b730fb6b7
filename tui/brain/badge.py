"""The number beside the brain's name in the header."""

from rostra.engine.advice import facts, ranking
from rostra.engine.context import Context


def count(ctx: Context) -> int:
    return len(ranking.of(ctx, facts.gather(ctx))[0])
