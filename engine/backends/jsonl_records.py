"""What the agents share that keep each conversation in one file of JSON lines."""

from abc import abstractmethod
from collections.abc import Callable, Iterable

from rostra.engine.backends import jsonl
from rostra.engine.backends.base import Records
from rostra.engine.backends.values import Conversation, Page, Turn


class JsonLinesRecords(Records):
    def __init__(self, describe: jsonl.Describe) -> None:
        self._describe = describe

    @abstractmethod
    def find_file(self, conversation: Conversation) -> str:
        """Return the path of the conversation's file. One that does not exist reads like an empty file."""

    def page(self, conversation: Conversation, after: str | None, chars: int) -> Page:
        return jsonl.read_page(self.find_file(conversation), after, chars, self._describe)

    def tail(self, conversation: Conversation, chars: int) -> Page:
        return jsonl.read_tail(self.find_file(conversation), chars, self._describe)


def find_offset(path: str, is_earlier: Callable[[jsonl.Record], bool]) -> int:
    """Return the offset after the last record that `is_earlier`, or else as far back as a search goes."""
    ends = (end for record, end in jsonl.read_backward(path) if is_earlier(record))
    return next(ends, max(0, jsonl.file_size(path) - jsonl.SEARCH_BYTES))


def sort_turns(found: Iterable[tuple[float, Turn]]) -> list[Turn]:
    """Put turns in the order of their start times."""
    return [turn for _, turn in sorted(found, key=lambda pair: pair[0])]
