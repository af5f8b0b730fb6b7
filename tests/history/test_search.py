"""`search`, and the index behind it."""

import json
import os
import shutil
import stat
import time
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rostra.cli import tables
from rostra.engine.backends import history as backend_history
from rostra.engine.config.roles import BUILT_IN
from rostra.engine.context import Context, identity
from rostra.engine.dispatch import catalog
from rostra.engine.history import freshness, listing, passages, reading, search, words
from rostra.engine.history.index import FILE, Index
from rostra.engine.system.text import strip_colours
from tests.conversations.records import append, ended_member
from tests.history.records import Rollout, Transcript
from tests.lab.fleet import call
from tests.lab.lab import until


def found(*query, **options):
    return [hit["session_id"] for hit in call("search", words=list(query), **options)["hits"]]


def index_path():
    with Context() as ctx:
        return ctx.path(FILE)


@pytest.mark.slow
def test_every_word_must_match_and_any_text_is_a_query(lab):
    other = lab.make_repo(lab.dir / "other")
    old = Transcript(other, time.time() - 30 * 86400).prompt("Why is the Rounding off?").answer("A bug in C, café.")
    new = (
        Rollout()
        .prompt("port src/billing/tax-rate.py to C++")
        .answer('四舍五入的错误 -> it\'s a "rounding bug" OR not 🦀crab')
    )
    old.tool("grep secretcommand", "tooloutput").save(), new.tool("ls", "tooloutput").save()
    assert found("rounding", "bug") == found("ROUND") == found("bug?") == [new.id, old.id]
    for query in (
        "C++",
        "src/billing/tax-rate.py",
        "tax-rate",
        "错误",
        "四舍五入",
        "->",
        '"rounding bug"',
        "it’s",
        "OR NOT",
    ):
        assert found(query) == [new.id], query
    assert (found("ro"), found("rou off"), found("-> why")) == ([], [old.id], [])
    assert (found("crab"), found("🦀"), found("cafe"), found("CAFÉ why")) == ([new.id], [new.id], [old.id], [old.id])
    for query in ("rounding zebra", "误错", "C#", "tooloutput", "secretcommand", '"bug rounding"', "*", "a:b", "NEAR("):
        assert found(query) == [], query
    assert found("rounding", project=str(other)) == found("rounding", coding_agent="claude") == [old.id]
    assert found("rounding", since="7d") == found("rounding", limit=1) == [new.id]
    assert f"limited to the project {other}" in call("search", words=["crab"], project=str(other))["message"]
    hit = call("search", words=["café"])["hits"][0]
    assert (hit["backend"], hit["project"], hit["snippet"]) == ("claude", str(other), "A bug in C, café.")
    assert hit["at"] == pytest.approx(old.began + 2, abs=0.01)
    shown = call("search", words=["café"], session=old.id)
    assert [each["kind"] for each in shown["excerpt"]] == ["prompt", "answer"] and shown["excerpt_position"] == 1
    assert "2026-01-31" in call("search", words=["a"], since="soon", code=2)["message"]
    assert call("search", words=["a"], coding_agent="nope", code=2)["reason_code"] == "unknown_backend"
    call("search", words=[" "], code=2)
    assert old.id in lab.run("rostra", "search", "café").stdout


def test_a_word_that_was_written_is_found(tmp_path):
    index = Index(str(tmp_path / FILE))
    index.change("INSERT INTO conversations (id, session_id, backend) VALUES (1, 'a', 'b')")
    index.change("INSERT INTO sources (id, home, key, version, changed_at, conversation) VALUES (1, 1, '', '', 0, 1)")

    @given(st.lists(st.text(st.characters(exclude_categories=("Cs", "Cc")), min_size=1, max_size=6), min_size=1))
    def check(written):
        passages.remove_source(index, 1)
        passages.add(index, 1, 1, [("prompt", None, " ".join(written))])
        for query in (*written, " ".join(written)):
            if terms := words.parse_query(query):
                assert search.find(index, terms, search.Narrowing(), 1), terms

    check()


def test_the_index_follows_the_records(lab, monkeypatch):
    monkeypatch.setattr(backend_history, "BATCH_BYTES", 700)
    key = "sk-ant-api03-" + "Typed0Key" * 4
    one, two = Transcript().prompt(f"alpha \x1b[1m{key}").answer().save(), Rollout().prompt("alpha beta").save()
    assert len(found("alpha")) == 2 and found("Typed0Key") == []
    assert stat.S_IMODE(os.stat(index_path()).st_mode) == 0o600
    with open(index_path(), "rb") as file:
        assert b"typed0key" not in file.read().lower()

    # These have an older hit, so only the quick look can find them.
    one.prompt("beta").save()
    assert len(found("beta")) == 2
    three = Transcript().prompt("beta").save()
    assert len(found("beta")) == 3

    half = json.dumps(Transcript().prompt("gamma").rows[0])
    append(one.path, '{"type": "call-started", "name": "Bash"}\n')
    append(one.path, "{broken\n", "\r\n", '{"type": "novel"}\n', '{"type": "assistant", "message": 3}\n', half[:40])
    assert call("search", words=["alpha"])["skipped_rows"] == 4
    append(one.path, half[40:] + "\r\n")
    assert (found("gamma"), call("search", words=["alpha"])["skipped_rows"]) == ([one.id], 3)

    os.unlink(one.path)
    one.prompt("delta " * 900).save()
    assert (found("delta"), found("gamma")) == ([one.id], [])
    os.unlink(two.path)
    assert found("beta") == [three.id]

    for damage in (os.unlink, lambda path: lab.write(path, "not a database" * 99)):
        damage(index_path())
        assert found("beta") == [three.id]


def test_a_record_with_a_bom_crlf_and_blank_lines_is_read_like_a_clean_one(lab):
    for talk in (Transcript().prompt("alpha").answer().save(), Rollout().prompt("alpha").answer().save()):
        path = Path(talk.path)
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n\r\n"))
    result = call("search", words=["alpha"])
    assert ([hit["cwd"] for hit in result["hits"]], result["skipped_rows"]) == ([str(lab.repo)] * 2, 0)


def test_a_narrow_terminal_shows_the_project_and_the_words_that_match(lab):
    talk = Transcript(lab.home / "shop").prompt("Please look at the invoices again, the rounding is off").save()
    printed = strip_colours(
        tables.render(call("search", words=["rounding"])["hits"], catalog.load("search").options["columns"]["hits"], 80)
    )
    _, facts, snippet = printed.splitlines()
    assert talk.id in facts and facts.endswith("~/shop") and snippet.endswith("the rounding is off")


def list_mutations(value):
    """Yield the JSON value with each of its parts in turn replaced by one of another shape."""
    yield from (None, True, -1, 1e300, 10**40, "", "\0", [], [[]], {}, {"type": {}})
    if isinstance(value, dict):
        yield from (value | {key: each} for key in value for each in list_mutations(value[key]))
    elif isinstance(value, list) and value:
        yield from ([each] for each in list_mutations(value[0]))


def test_a_row_of_any_shape_does_not_stop_the_rows_after_it(lab):
    talks = [Transcript().ends(1, (1, 1, 1, 1)), Rollout()]
    for talk in talks:
        talk.prompt("alpha").tool("ls", "out").answer("beta")
        talk.rows = talk.rows[:1] + [each for row in talk.rows for each in list_mutations(row)]
        talk.prompt("omega").save()
    assert sorted(found("omega")) == sorted(talk.id for talk in talks)
    report = call("cost", by="model")
    assert report["skipped_rows"] > 20 and 0 < report["total"]["usd"] < 100


def test_the_first_build_answers_from_the_newest_and_goes_on_in_the_background(lab, monkeypatch):
    monkeypatch.setattr(reading, "_COMMIT_SECONDS", 0)
    made = [Transcript(at=1e9 + 100 * number).prompt("alpha").save() for number in range(4)]
    for each in made:
        os.utime(each.path, (each.at, each.at))
    first = call("search", words=["alpha"], wait=0)
    assert (first["warnings"], first["hits"][0]["session_id"]) == (["index_incomplete"], made[-1].id)
    until(lambda: len(found("alpha", cached=True)) == 4)
    os.unlink(index_path())
    told = []
    with Context(progress=told.append) as ctx:
        until(lambda: not ctx.locks.held(freshness.LOCK))
        freshness.refresh_all(ctx, Index(index_path()), 60)
    assert told[0].endswith("3 left")


def test_accounts_come_and_go(lab):
    first = Transcript().prompt("alpha").save()
    assert found("alpha") == [first.id]
    moved = Transcript(home=lab.dir / "work").prompt("alpha beta").save()
    shutil.copy(first.path, os.path.dirname(moved.path))
    lab.write(lab.dir / "work/.claude.json", "{}")
    call("auth save", label="work", coding_agent="claude", home=str(lab.dir / "work"))
    assert sorted(found("alpha")) == sorted([first.id, moved.id])
    call("auth forget", label="work", coding_agent="claude")
    assert found("alpha") == [first.id]


def test_a_member_needs_a_capability_that_no_built_in_role_has(lab):
    past = Transcript().prompt("alpha").save()
    every = tuple(each for role in BUILT_IN.values() for each in role.capabilities)
    for token, more in (("a", ("member:*",)), ("b", ("history:search",))):
        ended_member(token, "claude", capabilities=every + more)

    def call_as(token, verb, **arguments):
        # The member has no pane, so any call that observes the fleet finds it lost.
        with Context() as ctx:
            sql = "UPDATE members SET state = 'idle', stopped = 0, token_hash = ? WHERE name = ?"
            ctx.store.change(sql, identity.token_hash(token), token)
        return call(verb, token=token, code=None, execute=False, **arguments)

    for verb, arguments in (("search", {"words": ["alpha"]}), ("cost", {})):
        assert call_as("a", verb, **arguments)["reason_code"] == "capability_denied"
    assert [hit["session_id"] for hit in call_as("b", "search", words=["alpha"])["hits"]] == [past.id]
    assert "alpha" in call_as("b", "logs", target=past.id)["text"]
    for verb in ("logs", "resume", "fork"):
        assert call_as("a", verb, target=past.id)["reason_code"] == "target_not_found"


def test_a_deleted_conversation_is_no_hit_however_old_it_is(lab, monkeypatch):
    monkeypatch.setattr(freshness, "RECENT_SOURCES", 1)
    monkeypatch.setattr(listing, "RECENT_SOURCES", 1)
    old, new = Transcript(lab.dir / "old").prompt("alpha").save(), Transcript().prompt("alpha").save()
    os.utime(old.path, (1, 1))
    time.sleep(0.02), call("cost")
    os.unlink(old.path)
    assert found("alpha") == [new.id]


def test_any_conversation_is_named_by_its_id(lab):
    gone = lab.dir / "gone"
    past = Transcript(gone).prompt("Explain the rounding bug").answer("It truncates.").save()
    logs = call("logs", target=past.id[:8])
    assert "It truncates." in logs["text"] and f"{gone} is gone" in logs["message"]
    past.prompt("Thanks").save()
    assert "truncates" not in call("logs", target=past.id, after=logs["next_cursor"])["text"]
    for verb in ("resume", "fork"):
        refused = call(verb, target=past.id, code=None)
        assert (refused["reason_code"], refused["suggested_dir"]) == ("folder_missing", str(lab.repo))
        assert f"rostra {verb} {past.id} --dir {lab.repo} -x" in refused["message"]
    shutil.copy(past.path, past.path[:-7] + ("1" if past.id[-1] == "0" else "0") + ".jsonl")
    assert len(call("logs", target=past.id[:8], code=None)["candidates"]) == 2
    missing = call("logs", target="ffffffff-no", code=None)
    assert missing["reason_code"] == "target_not_found" and "rostra search" in missing["message"]
    assert "names no folder" in call("resume", target=Transcript().save().id, code=None)["message"]
    assert call("member list")["members"] == []
