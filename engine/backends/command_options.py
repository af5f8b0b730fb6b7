"""Reading options from the command line of an agent that someone else started."""

from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile


def read_options(
    argv: Sequence[str], names: Collection[str], *, greedy: Collection[str] = ()
) -> Iterator[tuple[str, str]]:
    """Yield the name and value of each of these options. One in `greedy` takes every word up to the next option."""
    words = list(takewhile(lambda word: word != "--", argv))
    for at, word in enumerate(words):
        name, equals, value = word.partition("=")
        if name in names and equals:
            yield name, value
        elif word in names:
            values = list(takewhile(lambda each: not each.startswith("-"), words[at + 1 :]))
            yield from ((word, each) for each in (values if word in greedy else values[:1]))
        elif len(word) > 2 and word[:2] in names:
            yield word[:2], word[2:]
