"""Compare text with what a screen shows of it."""

import unicodedata


def comparable_text(text: str) -> str:
    """Keep only the characters that are drawn reliably.

    Wrapping moves spaces, and agents and terminals disagree about emoji and combining marks.
    """
    kinds = ((char, unicodedata.category(char)) for char in unicodedata.normalize("NFD", text))
    return "".join(char for char, kind in kinds if kind[0] in "LNP" or "!" <= char <= "~")
