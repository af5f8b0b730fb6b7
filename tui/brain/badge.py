"""The number beside the brain's name in the header."""

from rostra.tui.gateway import Gateway


async def count_advice(gateway: Gateway) -> int:
    return len((await gateway.query("brain", hours=0)).advice)
