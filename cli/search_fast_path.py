"""Print the answer to a plain `search WORDS` without loading click or the engine, where that is possible."""

import sys

from rostra.engine.history import quick_search, search


def print_hits(words: list[str]) -> bool:
    """Print what `rostra search` would for these words, of which one may be `--json`. Return False to decline."""
    query = [word for word in words if word != "--json"]
    if any(word.startswith("-") for word in query) or not (receipt := quick_search.build_receipt(" ".join(query))):
        return False
    if "--json" in words:
        import json

        print(json.dumps(receipt, ensure_ascii=False, separators=(",", ":")))
        return True
    from rostra.cli import tables, terminal_text
    from rostra.engine.system.text import strip_colours

    table = tables.render(receipt["hits"], search.COLUMNS, terminal_text.terminal_width(sys.stdout))
    print(terminal_text.wrap_message(receipt["message"], sys.stdout))
    print(table if terminal_text.wants_color(sys.stdout) else strip_colours(table))
    return True
