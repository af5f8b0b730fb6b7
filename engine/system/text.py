"""Making untrusted text safe to print, and formatting counts and durations."""

import re
import time
import unicodedata

CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_DIRECTION = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_COLOUR = re.compile(r"\x1b\[[0-9;:?]*[A-Za-z]")


def strip_colours(text: str) -> str:
    """Remove terminal sequences. One just before a key would hide from redaction where the key begins."""
    return _COLOUR.sub("", text)


def escape_controls(text: str) -> str:
    """Make text safe for any terminal: replace control characters, except newline and tab, with symbols such as ␛."""
    return CONTROL.sub(lambda found: chr(0x2400 + ord(found[0])) if found[0] < " " else "�", text.replace("\r\n", "\n"))


def reveal_direction_marks(text: str) -> str:
    """Show the characters that reorder text on screen, so that code reads in the order in which it runs."""
    return _DIRECTION.sub(lambda found: f"⟨U+{ord(found[0]):04X}⟩", text)


def format_count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def format_bytes(size: float) -> str:
    unit, factor = next((each for each in (("GB", 1e9), ("MB", 1e6)) if size >= each[1]), ("kB", 1e3))
    return f"{size / factor:.{size < 10 * factor:d}f} {unit}"


def format_usd(usd: float) -> str:
    """Format dollars. An amount that is not zero never looks like zero."""
    return "<$0.01" if 0 < usd < 0.005 else f"${usd:,.2f}"


def format_duration(seconds: float) -> str:
    for unit, length in (("d", 86400), ("h", 3600), ("m", 60)):
        if seconds >= length:
            return f"{int(seconds // length)}{unit}"
    return f"{max(0, int(seconds))}s"


def format_moment(at: float) -> str:
    """Return a time of day, with its date unless that is today."""
    then = time.localtime(at)
    return time.strftime("%H:%M" if then[:3] == time.localtime()[:3] else "%H:%M on %a %d %b", then)


def keep_words(text: str, punctuation: str) -> str:
    """Return the text's words, joined by `-`. They keep `_`, the given punctuation, and marks such as vowel signs."""
    kept = ""
    for each in text:
        if unicodedata.category(each) in ("Mn", "Mc") and kept[-1:] not in ("", " "):
            # These would make a name differ from one that looks the same.
            kept += "" if re.search("VARIATION|JOINER", unicodedata.name(each, "")) else each
        else:
            kept += each if each.isalnum() or each in f"_{punctuation}" else " "
    return "-".join(kept.split()).strip(f"-{punctuation}")
