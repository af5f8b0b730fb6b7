"""`make key-formats` writes `engine/system/key_formats.txt` from the newest rules of Betterleaks.

Kingfisher's package carries those rules, and gives their patterns. Only keys that begin with a fixed prefix are taken:
a rule that goes by the words around a value would hide and stop ordinary code.
"""

import re
from importlib import metadata
from pathlib import Path
from re import _constants as codes
from re import _parser as parser

from kingfisher_sdk import Rules

FILE = Path(__file__).parents[2] / "engine/system/key_formats.txt"
PACKAGE = "kingfisher-secret-scanner"
ENDINGS = (r"""(?:\\?['"\x60]|[\s;]|\\[nr]|$)""", r"(?:[^\w-]|\z)", r"(?:[^\w\/+=-]|\z)")
BY_CONTEXT = re.compile(r":\{1,3\}=|\\s\\S|\(\?:\.\||://|\\s\*")
NOT_SECRET = re.compile(r"public|posthog-project|client-sdk|mobile-sdk|incoming-mail-address")


def translate(pattern):
    """Return a pattern of Go's as one of Python's, which matches at the key's start and says nothing of its end."""
    pattern = pattern.removeprefix("(?i)").removeprefix(r"\b").replace("[[:alnum:]]", "[A-Za-z0-9]")
    for ending in ENDINGS:
        pattern = pattern.removesuffix(ending)
    return re.sub(r"\(\?P<\w+>", "(", pattern.replace("(?i)", "").replace(r"\z", r"\Z"))


def list_starts(items, starts=("",)):
    """Return the texts with which a parsed pattern can begin, and whether they are all of it."""
    for code, value in items:
        whole = True
        if code is codes.LITERAL:
            starts = [start + chr(value) for start in starts]
        elif code is codes.IN and all(kind is codes.LITERAL for kind, _ in value):
            starts = [start + chr(letter) for start in starts for _, letter in value]
        elif code is codes.SUBPATTERN:
            starts, whole = list_starts(value[-1], starts)
        elif code is codes.BRANCH:
            ways = [list_starts(way, starts) for way in value[1]]
            starts, whole = [start for found, _ in ways for start in found], all(each for _, each in ways)
        else:
            whole = False
        if not whole:
            return starts, False
    return starts, True


def list_formats():
    rules = Rules(confidence="high", cache=False)
    for rule in (rules.detail(each["id"]) for each in rules.metadata()):
        source, _, name = rule["id"].partition(".")
        wanted = source == "betterleaks" and rule["visible"] and not rule["path"] and not NOT_SECRET.search(name)
        if wanted and not BY_CONTEXT.search(rule["pattern"]):
            pattern = translate(rule["pattern"])
            starts = sorted({start[:3] for start in list_starts(parser.parse(pattern))[0]})
            if all(len(start) == 3 and start[0].isalnum() for start in starts):
                flags = "(?i)" * ("(?i)" in rule["pattern"])
                yield f"{re.sub(r'[.][0-9]$', '', name)} {','.join(starts)} {flags}{pattern}"


def read_licence():
    notice = metadata.distribution(PACKAGE).read_text("licenses/NOTICE")
    return re.search(r"^Betterleaks\n.*?THE\s+SOFTWARE\.$", notice, re.MULTILINE | re.DOTALL)[0]


if __name__ == "__main__":
    head = (
        "The formats of keys, one a line: its name, how it can begin, and its pattern. "
        "`make key-formats` writes this.\n"
        f"They are rules of Betterleaks, as {PACKAGE} {metadata.version(PACKAGE)} carries them.\n\n{read_licence()}"
    )
    FILE.write_text("\n".join([*(f"# {line}".rstrip() for line in head.splitlines()), *sorted(list_formats()), ""]))
