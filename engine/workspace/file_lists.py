"""Lists of files, cut to size for a receipt or a sentence."""

from collections.abc import Sequence

from rostra.engine.errors import Refused
from rostra.engine.system.git import escape_undecodable
from rostra.engine.system.text import reveal_direction_marks

MOST_FILES = 1000


def list_files(paths: Sequence[str]) -> list[str]:
    """Return the paths as a receipt's field holds them."""
    return [escape_undecodable(path) for path in paths[:MOST_FILES]]


def name_files(paths: Sequence[str]) -> str:
    """Return the first few paths as words for a sentence."""
    first = reveal_direction_marks(", ".join(list_files(paths[:10]))).replace("\n", "\\n")
    return first + (f" and {len(paths) - 10} more" if len(paths) > 10 else "")


def refuse_files(reason_code: str, cause: str, paths: Sequence[str], next_action: str, remedy: str = "") -> Refused:
    """Build a refusal that names files. `cause` has `{files}` where the paths go."""
    cause = cause.replace("{files}", name_files(paths))
    return Refused(reason_code, cause, remedy=remedy, next_action=next_action, files=list_files(paths))
