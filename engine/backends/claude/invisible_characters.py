"""Removing invisible characters from a prompt, except where Claude Code is known to keep them.

If a prompt has any, Enter makes Claude Code remove them and send nothing.
"""

import re

_EMOJI = (
    "[©®‼⁉™ℹ↔-↙↩↪⌚⌛⌨⏏⏩-⏳⏸-⏺Ⓜ▪▫▶◀◻-◾☀-☄☎☑☔☕☘☝☠☢☣☦☪☮☯☸-☺♀♂♈-♓♟♠♣♥♦♨♻♾♿⚒-⚗⚙⚛⚜⚠⚡⚧⚪⚫⚰⚱⚽⚾⛄⛅⛈⛎⛏⛑⛓⛔⛩⛪⛰-⛵⛷-⛺⛽"
    "✂✅✈-✍✏✒✔✖✝✡✨✳✴❄❇❌❎❓-❕❗❣❤➕-➗➡➰➿⤴⤵⬅-⬇⬛⬜⭐⭕〰〽㊗㊙"
    "\U0001f300-\U0001f321\U0001f324-\U0001f393\U0001f3a0-\U0001f3f0\U0001f3f3-\U0001f3f5\U0001f3f7-\U0001f3fa"
    "\U0001f400-\U0001f4fd\U0001f4ff-\U0001f53d\U0001f573-\U0001f57a\U0001f5e8\U0001f5fa-\U0001f64f"
    "\U0001f680-\U0001f6c5\U0001f7e0-\U0001f7eb\U0001f90c-\U0001f93a\U0001f93c-\U0001f945\U0001f947-\U0001f9ff"
    "\U0001fa70-\U0001fa7c\U0001fa80-\U0001fa88\U0001fa90-\U0001fabd]"
)
_SKIN = "[\U0001f3fb-\U0001f3ff]"
_KEPT = (
    f"{_EMOJI}(?:\ufe0f|{_SKIN})?(?:\u200d(?={_EMOJI}))?"
    "|[0-9#*]\ufe0f\u20e3"
    # Persian and the Indic scripts spell words with these.
    "|[\u0621-\u063f\u0641-\u064a\u0671-\u06d3]\u200c"
    "|(?<=[\u0915-\u0d39])[\u094d\u09cd\u0a4d\u0acd\u0b4d\u0bcd\u0c4d\u0ccd\u0d4d][\u200c\u200d]"
)
_INVISIBLE = (
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164"
    "\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)


def without_invisible(text: str) -> str:
    if text.isascii():
        return text
    return re.sub(f"({_KEPT})|{_INVISIBLE}", lambda found: found[1] or "", re.sub("[\u2028\u2029]", "\n", text))
