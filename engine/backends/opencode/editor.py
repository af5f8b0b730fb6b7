"""How text gets into opencode's editor unchanged, and how it looks there."""

import re
import unicodedata

# What JavaScript's trim() removes.
_SPACE = " \t\n\xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff" + "".join(map(chr, range(0x2000, 0x200B)))
_QUITS = ("exit", "quit", ":q")
_MENTION = re.compile(r"(?:^|\s)@\S*\Z")
_ATTACHMENT = re.compile(r"""\.(?:avif|gif|jpe?g|pdf|png|svg|webp)(?=['"]*\s*\Z)""", re.IGNORECASE)
_TAIL_CHARS = 60


def as_text(prompt: str, after_quit: str = ".") -> str:
    if prompt.strip(_SPACE) in _QUITS:
        return prompt.rstrip(_SPACE) + after_quit
    return " " * prompt.startswith("/") + prompt + " " * bool(_MENTION.search(prompt))


def pieces(text: str) -> list[str]:
    """A long paste is trimmed and gains a space. So it is cut at a space, and its ends go as short pastes.

    No piece is blank, because opencode answers a blank paste by pasting the clipboard.
    """
    head = tail = ""
    if _folds(text):
        if text[0] in _SPACE:
            rest = text.lstrip(_SPACE)[1:].lstrip(_SPACE)
            head, text = text[: len(text) - len(rest)], rest
        end = len(text.rstrip(_SPACE))
        for index in range(end - 1, max(0, end - _TAIL_CHARS), -1):
            if text[index] == " " and text[index - 1] not in _SPACE and not _folds(text[index + 1 :]):
                text, tail = text[: index + 1], text[index + 1 :]
                break
    return [part for piece in (head, text, tail) if piece for part in _unattached(piece)]


def shown(pasted: list[str]) -> str:
    """The editor's text after these pastes, unless the user has turned folding off."""
    return "".join(f"[Pasted ~{_lines(piece)} lines] " if _folds(piece) else piece for piece in pasted)


def skeleton(text: str) -> str:
    """What survives drawing: wrapping moves spaces, and terminals disagree about emoji and combining marks."""
    kinds = ((char, unicodedata.category(char)) for char in unicodedata.normalize("NFD", text))
    return "".join(char for char, kind in kinds if kind[0] in "LNP" or "!" <= char <= "~")


def _unattached(piece: str) -> list[str]:
    """A paste that is the path of an image or PDF would become an attachment; half of its suffix does not."""
    found = _ATTACHMENT.search(piece)
    if not found or _lines(piece) > 1 or (_folds(piece) and " " in piece.strip() and piece.lstrip()[0] not in "/'\""):
        return [piece]
    stem, cut = piece[: found.end() - 1], found.end() - 1
    return [*re.findall(r"\s*\S.{0,69}", stem, re.DOTALL), piece[cut:]]


def _lines(piece: str) -> int:
    return piece.strip(_SPACE).count("\n") + 1


def _folds(piece: str) -> bool:
    return _lines(piece) >= 3 or len(piece.strip(_SPACE).encode("utf-16-le", "replace")) > 2 * 150
