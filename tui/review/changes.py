"""Reading a whole diff with `workspace diff`."""

import zlib
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from rostra.tui.gateway import Gateway, run_in_thread
from rostra.tui.widgets.diff_lines import DiffLine, parse_diff


class Changes(NamedTuple):
    revision: str
    files: Sequence[Mapping[str, Any]]
    lines: Sequence[DiffLine]
    blocks: Mapping[str, Sequence[DiffLine]]
    """Each stretch of changed lines, by a fingerprint of its file and its text that survives a shift of the lines."""
    cut: bool = False
    """Whether the diff is longer than `lines`."""
    submodule_edits: bool = False
    """Whether submodules hold uncommitted files, which no diff shows."""
    change_id: str | None = None
    ignored_sources: Sequence[str] = ()
    findings: Sequence[Mapping[str, Any]] = ()
    """What the inspection would stop."""
    turn: int | None = None
    """The checkpoint, if this is only what one turn changed."""


async def read_changes(
    gateway: Gateway,
    subject: Mapping[str, Any],
    known: Changes | None = None,
    *,
    host: str | None = None,
    whole: bool = True,
) -> Changes:
    """Read the diff that the arguments in `subject` name. If it has not changed, `known` itself is returned."""
    # Another host may have a release without these flags, so there the pages are joined.
    flags = {"whole": True, "unless": known.revision if known and not known.cut else None} if whole and not host else {}
    receipt = await gateway.receipt("workspace diff", {**subject, **flags}, host=host)
    edits = "submodule_edits" in receipt.get("warnings", ())
    facts: dict[str, Any] = {"submodule_edits": edits, "change_id": receipt.get("change_id")}
    facts |= {"ignored_sources": tuple(receipt.get("ignored_sources", ())), "turn": subject.get("checkpoint")}
    if known and receipt.get("unchanged"):
        return known if known == (same := known._replace(**facts)) else same
    pages, findings = [receipt["text"]], receipt.get("findings", ())
    while whole and receipt["next_cursor"]:
        receipt = await gateway.receipt("workspace diff", {**subject, "after": receipt["next_cursor"]}, host=host)
        pages.append(receipt["text"])

    def parse() -> Changes:
        lines = list(parse_diff("".join(pages), receipt["files"]))
        for file in (each for each in receipt["files"] if each.get("unread_bytes")):
            lines.append(DiffLine(f"{file['path']}:file:", file["path"], "file", file["path"]))
        cut = bool(receipt["next_cursor"] or receipt["truncated"])
        changes = Changes(
            receipt.get("revision", ""), receipt["files"], lines, _find_blocks(lines), cut, findings=findings, **facts
        )
        return known if known == changes else changes

    return await run_in_thread(parse)


def _find_blocks(lines: Sequence[DiffLine]) -> dict[str, list[DiffLine]]:
    blocks: dict[str, list[DiffLine]] = {}
    for changed, group in groupby(lines, key=lambda line: line.kind in ("+", "-", "note")):
        if changed:
            block = list(group)
            key = zlib.crc32(repr((block[0].path, [(line.kind, line.text) for line in block])).encode())
            # The same edit may be made twice in one file.
            while f"{key:x}" in blocks:
                key += 1
            blocks[f"{key:x}"] = block
    return blocks
