"""The `@path` mentions of a prompt: completing them, and turning those of images into attachments."""

import heapq
import os
import re
import shlex
from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import unquote

MOST_OFFERED = 6
_MENTION = re.compile(r"""(?<!\S)@(?:"([^"\n]+)"|([^\s"]*[^\s".,;:!?)]))""")
_BEING_TYPED = re.compile(r"""(?<!\S)@(?:"([^"\n]*)|([^\s"]*))\Z""")
_IMAGE = re.compile(r".*\.(png|jpe?g|gif|webp)", re.IGNORECASE)


def format_mention(path: str) -> str:
    """Return the mention of a file and a space, or that of a folder, which is left open to be completed further."""
    quote = '"' if " " in path else ""
    return f"@{quote}{path}" + ("" if path.endswith("/") else f"{quote} ")


def find_typed(line: str) -> tuple[int, str] | None:
    """Return where the unfinished mention at the end of a line begins, and its path so far."""
    return (found.start(), found[1] or found[2] or "") if (found := _BEING_TYPED.search(line)) else None


def is_full_path(typed: str) -> bool:
    return typed.startswith(("/", "~/"))


def list_folder(typed: str) -> list[str]:
    """Return what a full path can be completed with. A folder ends in a slash."""
    folder, _, start = typed.rpartition("/")
    with suppress(OSError):
        entries = (each for each in os.scandir(os.path.expanduser(f"{folder}/")) if each.name.isprintable())
        found = (each for each in entries if each.name.lower().startswith(start.lower()))
        shown = (each for each in found if start or not each.name.startswith("."))
        return heapq.nsmallest(
            MOST_OFFERED, (f"{folder}/{each.name}" + ("/" if each.is_dir() else "") for each in shown)
        )
    return []


def match_files(typed: str, files: Iterable[str]) -> list[str]:
    """Return the paths that hold the typed text: first those whose name begins with it, then the shortest."""
    wanted = typed.lower()

    def rank(path: str) -> tuple[bool, bool, int, str]:
        name = path.rpartition("/")[2].lower()
        return not name.startswith(wanted), wanted not in name, len(path), path

    return heapq.nsmallest(MOST_OFFERED, (path for path in files if wanted in path.lower()), key=rank)


def read_dropped(pasted: str) -> list[str]:
    """Return the images that a paste names, if it is only their paths, as when they are dropped on a terminal."""
    forms = [[pasted.strip()]]
    with suppress(ValueError):
        forms.append(shlex.split(pasted[:20000]))
    for words in forms:
        paths = [unquote(word.removeprefix("file://")) if word.startswith("file:///") else word for word in words]
        if paths and all(os.path.isabs(path) and _IMAGE.fullmatch(path) and os.path.isfile(path) for path in paths):
            return [] if '"' in "".join(paths) else paths
    return []


def split_images(prompt: str, folder: str) -> tuple[str, list[str]]:
    """Return the prompt with each image's mention reduced to its name, and those images' paths."""
    images: list[str] = []

    def attach(found: re.Match[str]) -> str:
        typed = found[1] or found[2]
        path = os.path.join(folder, os.path.expanduser(typed))
        if not (_IMAGE.fullmatch(typed) and (is_full_path(typed) or os.path.isfile(path))):
            return found[0]
        images.append(path)
        return os.path.basename(typed) if is_full_path(typed) else typed

    return _MENTION.sub(attach, prompt), list(dict.fromkeys(images))
