"""The price of a model's tokens: from `[prices]` in the config, else from the genai-prices library, used offline."""

import time
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from typing import TYPE_CHECKING

import msgspec

from rostra.engine.config.schema import Price
from rostra.engine.context import Context
from rostra.engine.history import listing
from rostra.engine.history.index import Index, open_index

if TYPE_CHECKING:
    from genai_prices.types import ModelPrice

_ASK_AGAIN_SECONDS = 86400
_KINDS = ("input", "output", "cache_read", "cache_write", "cache_write_1h")
Rates = list[float]
"""Dollars for a million tokens of each of `_KINDS`."""
Tiers = list[tuple[int, Rates]]
"""The rates for prompts of more than so many tokens, smallest first. It is empty for a model with no price."""


class PriceList:
    def __init__(self, ctx: Context, index: Index) -> None:
        self._configured, self._index = ctx.config.prices, index
        self._known: dict[tuple[str, str], Tiers] = {}

    def find_rates(self, model: str, day: str, prompt_tokens: int) -> Rates | None:
        """Return the rates for a call on that day, or None if the model has no price."""
        if price := self._configured.get(model):
            return _complete_rates(price)
        if (model, day) not in self._known:
            self._known[model, day] = self._find_tiers(model, day)
        return next((rates for start, rates in reversed(self._known[model, day]) if prompt_tokens > start), None)

    def _find_tiers(self, model: str, day: str) -> Tiers:
        sql = "SELECT tiers FROM list_prices WHERE model = ? AND day = ? AND abs(? - asked_at) < ?"
        if stored := self._index.value(sql, model, day, time.time(), _ASK_AGAIN_SECONDS):
            return msgspec.json.decode(stored, type=Tiers)
        tiers = _ask_library(model, day)
        sql = "INSERT OR REPLACE INTO list_prices VALUES (?, ?, ?, ?)"
        self._index.change(sql, model, day, time.time(), msgspec.json.encode(tiers).decode())
        return tiers


def _complete_rates(price: Price) -> Rates:
    """Return the rates. Cached tokens with no price of their own cost as much as other input."""
    read, write = (price.input if each is None else each for each in (price.cache_read, price.cache_write))
    return [price.input, price.output, read, write, write if price.cache_write_1h is None else price.cache_write_1h]


def _find_listed(model: str, day: str) -> "ModelPrice | None":
    import genai_prices

    name, _, tier = model.rpartition("/")[2].removesuffix(")").partition(" (")
    noon = datetime.fromisoformat(day).replace(hour=12, tzinfo=UTC)
    # The library finds Bedrock's ids only if it is told the provider.
    for provider in (None, "aws"):
        ask = partial(genai_prices.calc_price, genai_prices.Usage(), name, provider_id=provider)
        with suppress(LookupError, ValueError):
            usual = ask(genai_request_timestamp=noon).model_price
            if not tier:
                return usual
            # For a tier that it does not know, it gives the usual price.
            special = ask(genai_request_timestamp=noon, price_context={"service_tier": tier, "speed": tier}).model_price
            return None if special == usual else special
    return None


def _ask_library(model: str, day: str) -> Tiers:
    from genai_prices.types import TieredPrices

    if (listed := _find_listed(model, day)) is None:
        return []
    steps: dict[str, list[tuple[int, float]]] = {}
    for kind in _KINDS:
        if isinstance(price := getattr(listed, f"{kind}_mtok"), TieredPrices):
            steps[kind] = [(-1, float(price.base)), *((tier.start, float(tier.price)) for tier in price.tiers)]
        elif price is not None:
            steps[kind] = [(-1, float(price))]
    if not {"input", "output"} <= steps.keys():
        return []
    return [
        (
            start,
            _complete_rates(Price(**{kind: max(s for s in each if s[0] <= start)[1] for kind, each in steps.items()})),
        )
        for start in sorted({start for each in steps.values() for start, _ in each})
    ]


def has_price(ctx: Context, model: str) -> bool:
    """Return whether the config or the price library has a price for the model today."""
    with open_index(ctx) as index:
        return PriceList(ctx, index).find_rates(model, time.strftime("%Y-%m-%d"), 0) is not None


def vendor_gives_cost(ctx: Context, backend: str) -> bool:
    """Return whether the backend's agent states a cost itself. It may still know no price for some model."""
    history = listing.history_of(ctx, backend)
    return bool(history and history.gives_cost)


def counts_tokens(ctx: Context, backend: str) -> bool:
    """Return whether the backend's usage can be read at all."""
    return listing.history_of(ctx, backend) is not None
