"""How text gets into opencode's editor unchanged, and how it looks there."""

import re

# What JavaScript's trim() removes.
_SPACE = " \t\n\xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff" + "".join(map(chr, range(0x2000, 0x200B)))
_QUITS = ("exit", "quit", ":q")
_MENTION = re.compile(r"(?:^|\s)@\S*\Z")
_ATTACHMENT = re.compile(r"""\.(?:avif|gif|jpe?g|pdf|png|svg|webp)(?=['"]*\s*\Z)""", re.IGNORECASE)
_TAIL_CHARS = 60


def escape_prompt(prompt: str, after_quit: str = ".") -> str:
    """Adjust a prompt so that Enter submits it as plain text. `after_quit` is appended to a word that would quit."""
    if prompt.strip(_SPACE) in _QUITS:
        return prompt.rstrip(_SPACE) + after_quit
    return (" " if prompt.startswith("/") else "") + prompt + (" " if _MENTION.search(prompt) else "")


def split_pastes(text: str) -> list[str]:
    """Split text into pastes that reach the editor unchanged.

    opencode trims a long paste and adds a space to it, so the text is cut at a space and its ends go as short
    pastes. No piece is blank, because opencode answers a blank paste by pasting the clipboard.
    """
    head = tail = ""
    if _would_fold(text):
        if text[0] in _SPACE:
            rest = text.lstrip(_SPACE)[1:].lstrip(_SPACE)
            head, text = text[: len(text) - len(rest)], rest
        end = len(text.rstrip(_SPACE))
        for index in range(end - 1, max(0, end - _TAIL_CHARS), -1):
            if text[index] == " " and text[index - 1] not in _SPACE and not _would_fold(text[index + 1 :]):
                text, tail = text[: index + 1], text[index + 1 :]
                break
    return [part for piece in (head, text, tail) if piece for part in _split_attachment_path(piece)]


def text_after_pastes(pasted: list[str]) -> str:
    """Return the editor's text after these pastes, assuming that the user has not turned folding off."""
    return "".join(f"[Pasted ~{_count_lines(piece)} lines] " if _would_fold(piece) else piece for piece in pasted)


def _split_attachment_path(piece: str) -> list[str]:
    """Cut the path of an image or PDF inside its suffix, so that pasting it does not make an attachment."""
    found = _ATTACHMENT.search(piece)
    if (
        not found
        or _count_lines(piece) > 1
        or (_would_fold(piece) and " " in piece.strip() and piece.lstrip()[0] not in "/'\"")
    ):
        return [piece]
    stem, cut = piece[: found.end() - 1], found.end() - 1
    return [*re.findall(r"\s*\S.{0,69}", stem, re.DOTALL), piece[cut:]]


def _count_lines(piece: str) -> int:
    return piece.strip(_SPACE).count("\n") + 1


def _would_fold(piece: str) -> bool:
    return _count_lines(piece) >= 3 or len(piece.strip(_SPACE).encode("utf-16-le", "replace")) > 2 * 150
