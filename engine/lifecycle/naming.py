"""Name a new member after its prompt."""

import re
import unicodedata
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rostra.engine.context import Context
from rostra.engine.system.redaction import redact
from rostra.engine.system.text import keep_words
from rostra.engine.workspace.lifetime.creation import choose_numbered

MOST_WORDS, MOST_LETTERS = 3, 28
_FILLERS = (
    "a an the this that these those of to in on at for from with by and or is are be it its i we you me my our "
    "please can could would should so"
)


def derive_name(prompt: str) -> str:
    """Return a name made of the prompt's first telling words, in any script. It is empty if there are none."""
    text = unicodedata.normalize("NFKC", redact(prompt[:2000])).lower()
    text = re.sub(r"\w+://\S+|(?<=\w)['\u2019]s\b|['\u2019]", "", text)
    # `İ` in lower case is `i` with a second dot.
    words = [*filter(None, re.split("[-_]", keep_words(text.replace("i\u0307", "i"), "")))]
    words = ([word for word in words if word not in _FILLERS.split()] or words)[:MOST_WORDS]
    while len(words) > 1 and len("-".join(words)) > MOST_LETTERS:
        words.pop()
    return "-".join(words)[:MOST_LETTERS]


def choose_name(ctx: Context, project: str, stem: str, also_taken: Sequence[str] = ()) -> str:
    """Return `stem`, or `stem-2` and so on, so that no member or worktree of the project has the name."""
    sql = "SELECT name FROM members WHERE project = ?1 UNION SELECT name FROM present_worktrees WHERE project = ?1"
    taken = [row[0] for row in ctx.store.rows(sql, project)]
    # `mb-` begins a member's id.
    stem = re.sub(r"^mb(-|$)", r"mb_", keep_words(stem, ".-")[:56])
    return choose_numbered(stem or "member", [*taken, *also_taken, "operator"])


@contextmanager
def reserve_name(ctx: Context, project: str, stem: str) -> Iterator[str]:
    """Choose a name like `choose_name`, and keep other commands from choosing it until its member is stored."""
    tried: list[str] = []
    while True:
        name = choose_name(ctx, project, stem, tried)
        with ctx.locks.attempt(f"name-{zlib.crc32(ascii((project, name.lower())).encode()):08x}") as free:
            if free and name == choose_name(ctx, project, stem, tried):
                yield name
                return
        tried.append(name)
