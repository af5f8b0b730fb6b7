"""How a backend lists all conversations in a home, and reads their words and usage a piece at a time."""

import os
import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any, Literal

import msgspec
from msgspec import Struct

from rostra.engine.backends import jsonl
from rostra.engine.backends.values import Conversation

BATCH_BYTES = 8 * 1024 * 1024


class Source(Struct, frozen=True):
    """A record that is read as one, such as a file. A conversation may have several, one for each subagent say."""

    key: str
    """What `read` needs to find it again."""
    version: str
    """It differs whenever there may be something new."""
    changed_at: float


class Message(Struct, array_like=True):
    """A prompt or an answer, whole and not yet redacted."""

    kind: Literal["prompt", "answer"]
    at: float | None
    text: str


class Tokens(Struct, array_like=True):
    """Tokens by how they are priced. None is in two fields."""

    input: int = 0
    output: int = 0
    cache_read: int = 0
    cache_write: int = 0
    cache_write_1h: int = 0


class ModelCall(Struct):
    """One request to a model."""

    key: str
    """The same in every copy of the call, and in no other call of this backend. A later one replaces an earlier."""
    at: float
    model: str
    tokens: Tokens
    usd: float | None = None
    """The vendor's own figure for this call."""
    copied: bool = False
    """Whether a fork took it over from another conversation."""


class RunningTotal(Struct, kw_only=True):
    """The vendor's own figure for all of a conversation's calls up to `at`, with those of its subagents."""

    at: float
    usd: float
    model: str = ""
    """Empty for a total of all models from an agent that still runs. Such a total has no tokens."""
    tokens: Tokens = msgspec.field(default_factory=Tokens)
    since: float = 0
    """When that agent started."""
    inherited: bool = False
    """Whether it includes the total of the conversation that this one was forked from."""


class Batch(Struct, kw_only=True):
    """What is new in a source."""

    session_id: str | None = None
    """The conversation; for a subagent, the one that started it. Without it, nothing of the batch is kept."""
    cwd: str | None = None
    """The folder in which it can be resumed."""
    subagent: bool = False
    """Whether the source is a subagent's. Its calls count, and its messages are not searched."""
    forked_from: str | None = None
    messages: list[Message] = []
    calls: list[ModelCall] = []
    unrecorded: list[ModelCall] = []
    """Calls that are known to have been made, but whose tokens are not in the record."""
    totals: list[RunningTotal] = []
    skipped: int = 0
    """The rows that were damaged or of an unknown kind."""
    unfinished: bool = False
    """Whether the source ends in a row that is only half written."""
    cursor: str = ""
    restarted: bool = False
    """Whether the source was rewritten, so that it was read from its start in spite of the cursor."""
    more: bool = False


class History(ABC):
    """Reads every conversation in a home, for search and cost. A method may raise `OSError`, and nothing else."""

    gives_cost: bool = False
    """Whether the vendor states a cost itself, at least for the models that it knows."""

    @abstractmethod
    def sources(self, home: str) -> Iterable[Source]:
        """List all sources in the home, without reading them."""

    def sources_of(self, conversation: Conversation) -> Iterable[Source]:
        """List at least one conversation's sources. It is called after every turn, so it should be cheap."""
        return (each for each in self.sources(conversation.home) if str(conversation.session_id) in each.key)

    @abstractmethod
    def read(self, home: str, key: str, cursor: str | None) -> Batch:
        """Read a few megabytes at most, from the start or from the `cursor` of the last batch."""

    def telltales(self, home: str) -> list[str]:
        """Return a few paths of which one changes whenever a conversation begins or is opened again."""
        return []

    def live_total(self, conversation: Conversation) -> RunningTotal | None:
        """Return the cost that a spawned member's agent last reported outside its record."""
        return None


class _Place(Struct, array_like=True):
    offset: int = 0
    checksum: int = 0
    """Of the bytes just before `offset`, to notice a file that was rewritten."""
    notes: dict[str, Any] = {}


class JsonLinesHistory(History):
    """A history of files of JSON lines that only grow. A source's key is its path; see `file_sources`."""

    @abstractmethod
    def add_row(self, batch: Batch, row: jsonl.Record, notes: dict[str, Any]) -> None:
        """Add what one row holds to the batch. `notes` is JSON that is kept from row to row, and between batches."""

    @abstractmethod
    def identify(self, batch: Batch, path: str, notes: dict[str, Any]) -> None:
        """Set the batch's `session_id` and `cwd`, and perhaps `subagent` and `forked_from`, after its rows."""

    def read(self, home: str, key: str, cursor: str | None) -> Batch:
        place, batch = msgspec.json.decode(cursor or "[]", type=_Place), Batch()
        size = os.path.getsize(key)
        if _checksum_before(key, place.offset) != place.checksum:
            place, batch.restarted = _Place(), True
        stop = place.offset + BATCH_BYTES
        for row, end in jsonl.read_forward(key, place.offset):
            if row:
                try:
                    self.add_row(batch, row, place.notes)
                except (AttributeError, LookupError, OverflowError, TypeError, ValueError):
                    # A field has another type than in the vendor's known releases.
                    batch.skipped += 1
            else:
                # A blank line is no damage.
                batch.skipped += end - place.offset > 2
            place.offset = end
            if end >= stop:
                batch.more = True
                break
        self.identify(batch, key, place.notes)
        place.checksum = _checksum_before(key, place.offset)
        batch.unfinished = not batch.more and place.offset < size
        batch.cursor = msgspec.json.encode(place).decode()
        return batch


def _checksum_before(path: str, offset: int) -> int:
    with open(path, "rb", buffering=0) as file:
        return zlib.crc32(os.pread(file.fileno(), min(offset, 512), max(0, offset - 512)))


def file_sources(paths: Iterable[str]) -> Iterator[Source]:
    """Yield a source for each of the files that exists."""
    for path in paths:
        try:
            stat = os.stat(path)
        except OSError:
            continue
        yield Source(path, f"{stat.st_mtime_ns} {stat.st_size}", stat.st_mtime)


def count_in(usage: Any, name: str) -> int:
    """Return a count of tokens from a vendor's object, or 0 if it holds none that is believable."""
    value = usage.get(name) if isinstance(usage, dict) else None
    return value if type(value) is int and 0 <= value < 10**12 else 0


def name_with_tier(model: str, tier: object) -> str:
    """Return a model's name, with the tier of service if that has prices of its own."""
    return f"{model} ({tier})" if tier in ("fast", "priority", "flex") else model


def dollars_in(facts: Any, name: str) -> float | None:
    """Return a vendor's figure for a cost. Vendors write 0 when they know no price, so that counts as none."""
    value = jsonl.dig(facts, name, kind=(int, float))
    return float(value) if value and 0 < value < 10**9 else None
