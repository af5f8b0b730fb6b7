import os

import pytest
import tomlkit
from hypothesis import given, settings
from hypothesis import strategies as st

from rostra.engine.config import schema
from rostra.engine.context import Context
from rostra.engine.dispatch.invoke import invoke
from tests.config.calls import call, policy

CLEAN = '[limits]\nconcurrent = 3\n[roles.worker]\ninstructions = """\nOne.\nTwo é."""\n'


def test_a_bom_crlf_and_blank_lines_read_like_a_clean_file(lab):
    lab.configure(CLEAN)
    clean = policy()
    assert clean.roles["worker"].instructions == "One.\nTwo é."
    lab.config_file.write_bytes(f"\ufeff\n\n{CLEAN}\n \n".replace("\n", "\r\n").encode())
    assert policy() == clean


def test_an_error_names_the_file_the_line_and_the_key(lab):
    lab.configure("")
    for data, words in {
        b"#concurent\n[limits]\nconcurent=1": ":3: `limits.concurent` is an unknown key. Did you mean `concurrent",
        b'[roles.a]\nworktree = true\n[roles."b.c"]\nworktree = 1': ':4: `roles."b.c".worktree` must be true or false',
        b"\xef\xbb\xbf\r\n[limits]\r\nper_run = -1\r\n": ":3: `limits.per_run` must be a whole number >= 0",
        b'[workspace]\ncopy = [\n"copy",\n2]': ":2: `workspace.copy` must be a string, not a whole number (item 2)",
        b"[workspace]\ntimeout_seconds = inf": ":2: `workspace.timeout_seconds` must be",
        b'[storage]\npath = "a\\u0000"': ":2: `storage.path` holds a character",
        b'\n[backends.x]\ncommand = ["x"]': ":2: `backends.x.idle` is missing",
        b'[backends.x]\ncommand = ["x"]\nidle = "("': ":3: `backends.x.idle` is no regular expression",
        b'[backends.codex]\ncommand = ["x"]\nidle = ">"': ":1: `backends.codex` is built in",
        b'[roles.a]\nbackends = ["clawd"]': ":2: `roles.a.backends` names `clawd`",
        b'[roles.a]\npermissions = "all"': "must be one of read-only, workspace-write, interactive",
        b'[keys]\nquit = "j"\nup = "j"': ":1: `keys` is wrong: [keys] gives `j` to both",
        b"[limits]\nconcurrent": "not valid TOML: Expected '='",
        b"\n# caf\xe9": ":2: not UTF-8",
        CLEAN.encode("utf-16"): "Save the file as UTF-8",
        b"a = " + b"[" * 5000: "nested too deeply",
        b"#" * (2**20 + 1): "limit of 1 MiB",
    }.items():
        lab.config_file.write_bytes(data)
        message = call("config check", code=3)["message"]
        assert message.startswith(str(lab.config_file)) and words in message


@pytest.mark.parametrize("make", [os.mkfifo, os.mkdir, lambda path: os.symlink("nowhere", path)])
def test_what_is_no_file_is_refused_at_once(lab, make):
    make(lab.repo / "rostra.toml")
    assert "is not a file" in call("config check", code=3)["message"]


TABLES = [each for each in vars(schema).values() if isinstance(each, type) and issubclass(each, schema.Table)]
NAMES = st.sampled_from(sorted({name for table in TABLES for name in table.__struct_fields__} | {"worker", "", "é x"}))
SCALARS = st.one_of(st.booleans(), st.integers(-1, 10**20), st.floats(), st.dates(), NAMES, st.text(max_size=4))
VALUES = st.recursive(
    SCALARS | st.lists(SCALARS, max_size=2), lambda inner: st.dictionaries(NAMES, inner, max_size=2), max_leaves=4
)
DOCUMENTS = st.dictionaries(st.sampled_from(schema.Config.__struct_fields__), VALUES, max_size=2).map(
    lambda data: tomlkit.dumps(data).encode()
)
DAMAGED = st.tuples(st.integers(0, len(CLEAN)), st.binary(max_size=3), st.integers(0, 9)).map(
    lambda change: CLEAN.encode()[: change[0]] + change[1] + CLEAN.encode()[change[0] + change[2] :]
)


@pytest.mark.slow
def test_any_file_is_read_or_refused_by_its_name(lab):
    lab.configure("")
    project = lab.repo / "rostra.toml"

    @settings(max_examples=200)
    @given(DOCUMENTS | DAMAGED, st.booleans())
    def check(data, in_project):
        path, other = (project, lab.config_file) if in_project else (lab.config_file, project)
        path.write_bytes(data)
        other.write_bytes(b"")
        with Context() as ctx:
            receipt, code = invoke(ctx, "config show", {"effective": True, "provenance": True})
        assert code == 0 or (code == 3 and receipt["message"].startswith(str(path))), receipt

    check()
