import json
import re
import subprocess

import msgspec
import pytest

from rostra.engine.backends.values import ENTRY_CHARS, Entry
from rostra.engine.context import Context
from rostra.engine.fleet import transcript
from rostra.engine.fleet.members import MEMBERS
from rostra.engine.limits import PAGE_BYTES
from tests.conversations.records import append, ended_member, line, new_record
from tests.lab.fleet import call

KEYS = [
    "sk-ant-api03-" + "Hush0" * 8,
    "ghp_" + "Hush0" * 7,
    "AKIAHUSH0HUSH0HUSH01",
    "eyJHush0Hush0.eyJHush0Hush0.Hush0",
]
FORMATS = pytest.mark.parametrize("vendor", ["claude", "codex"])


def member_with(vendor, *lines):
    session_id, path = new_record(vendor)
    append(path, *lines)
    return ended_member("ada", vendor, session_id=session_id), path


def pages(after=None):
    while True:
        page = call("logs", target="ada", after=after)
        assert len(msgspec.json.encode(page)) <= PAGE_BYTES
        yield page
        if not page["has_more"]:
            return
        after = page["next_cursor"]


@FORMATS
def test_a_torn_line_unknown_records_and_a_huge_line_are_read(lab, vendor):
    odd = ['{"type": "new-kind", "payload": [1]}\n', "[]\n", "\n", "not json\n", '{"type": "user", "message": 7}\n']
    last = line(vendor, "answer", "the end")
    huge = line(vendor, "answer", "big " * 2_600_000)
    _, path = member_with(
        vendor, line(vendor, "prompt", "the start"), *odd, huge, line(vendor, "answer", "next"), last[:30]
    )
    read = list(pages())
    text = "\n".join(page["text"] for page in read)
    assert re.findall("the start|next|the end", text) == ["the start", "next"]
    summary = call("summary", target="ada")
    assert (summary["last_prompt"], summary["last_answer"]) == ("the start", "next")
    assert call("logs", target="ada", tail=True)["text"].endswith("answer: next")
    append(path, last[30:])
    assert call("logs", target="ada", after=read[-1]["next_cursor"])["text"].endswith("answer: the end")


@FORMATS
@pytest.mark.parametrize("filler", ["", "😀" * 3000, '\x01"\n' * 2000], ids=["tiny", "wide", "escaped"])
def test_pages_are_bounded_and_hold_each_entry_once(lab, vendor, filler):
    count = 24 if filler else 4000
    member_with(vendor, *(line(vendor, "answer", f"n{number}; {filler}") for number in range(count)))
    read = list(pages())
    assert len(read) <= 10
    numbers = [int(each) for page in read for each in re.findall(r"n(\d+);", page["text"])]
    assert numbers == list(range(count))
    tail = call("logs", target="ada", tail=True)
    assert f"n{count - 1};" in tail["text"]
    assert len(msgspec.json.encode(tail)) <= PAGE_BYTES


def test_one_record_larger_than_a_page_is_shortened(lab):
    record = json.loads(line("claude", "answer", "long " * 1500))
    record["message"]["content"] *= 40
    member_with("claude", json.dumps(record) + "\n")
    assert [page["text"].count("answer:") for page in pages()] == [40]


@pytest.mark.parametrize("key", KEYS)
def test_no_part_of_a_key_survives_a_cut_an_escape_or_a_colour(key):
    texts = [("x " * ENTRY_CHARS)[-(ENTRY_CHARS - kept) :] + key[:kept] for kept in range(9, len(key))]
    for text in [*texts, json.dumps(f"one\n{key}"), f"\x1b[31m{key}\x1b[0m"]:
        assert "hush" not in transcript.sanitize_entry(Entry(kind="answer", text=text)).text.lower()
    assert (
        "hush" not in transcript.sanitize_entry(Entry(kind="answer", text=f"a {key}"), chars=len(key) - 4).text.lower()
    )


def test_a_reader_follows_the_member_into_a_new_conversation(lab):
    member, path = member_with("claude", line("claude", "prompt", "one"))
    argv = ["rostra", "logs", "ada", "--tail", "--follow"]
    with subprocess.Popen(argv, env=lab.env, stdout=subprocess.PIPE, text=True) as reader:
        try:
            assert reader.stdout.readline().endswith("prompt: one\n")
            session_id, newer = new_record("claude")
            append(newer, line("claude", "prompt", "three"))
            append(path, line("claude", "answer", "two"))
            with Context() as ctx:
                MEMBERS.update(ctx.store, member, session_id=session_id)
            assert [reader.stdout.readline().split()[-1] for _ in range(2)] == ["two", "three"]
        finally:
            reader.kill()


def test_a_foreign_cursor_or_session_is_refused(lab):
    member, _ = member_with("claude", line("claude", "prompt", "one"))
    ended_member("ben", "claude")
    cursor = call("logs", target="ada")["next_cursor"]
    for target, after in (("ben", cursor), ("ada", "nonsense"), ("ada", cursor + "999")):
        assert call("logs", target=target, after=after, code=2)["reason_code"] == "bad_cursor"
    call("logs", target="ada", session="../../.credentials", code=4)
    assert call("logs", target="ben")["text"] == ""
    assert "prompt: one" in call("logs", target="ben", session=member.session_id)["text"]
