import os
import stat
import subprocess
import sys
import threading
from pathlib import Path

from rostra.engine.config import paths
from rostra.engine.context import Context, fault_log
from rostra.engine.dispatch import catalog
from rostra.engine.dispatch.invoke import invoke
from rostra.engine.supervisor.__main__ import DutyThread
from rostra.engine.supervisor.duties import prune_store
from rostra.engine.supervisor.pacing import Pacer

SECRET = "sk-ant-" + "a1" * 12
WRITER = """
import sys
from rostra.engine.context import fault_log
fault_log.MAX_BYTES, fault_log.OLD_FILES = 2000, 100
for number in range(40):
    fault_log.record(ValueError(f"fault {sys.argv[1]}-{number}."), "test")
"""


def log():
    return Path(paths.fault_log(os.environ))


def fail(*_):
    try:
        {}["first cause"]
    except KeyError as error:
        raise ValueError(f"bad key {SECRET} \udcff") from error


def test_a_fault_in_a_verb_leaves_its_traceback_and_says_where(lab, monkeypatch):
    with Context() as ctx:
        assert invoke(ctx, "no such verb").exit_code == 2
        assert not log().exists()
        monkeypatch.setattr(catalog.load("receipts"), "function", fail)
        receipt, code = invoke(ctx, "receipts")
    assert (code, receipt["reason_code"]) == (1, "internal_error")
    assert f"The traceback is in {log()}." in receipt["message"]
    text = log().read_text()
    assert all(part in text for part in ("rostra.receipts.v1", "in invoke", "in fail", "KeyError: 'first cause'"))
    assert SECRET not in text + receipt["message"]
    assert stat.S_IMODE(log().stat().st_mode) == 0o600


def test_a_fault_in_a_duty_is_logged_once(lab, monkeypatch, capsys):
    stop = threading.Event()
    stop.set()
    monkeypatch.setattr(prune_store.Duty, "tick", fail)
    with Context(supervisor=True) as ctx:
        for _ in range(2):
            DutyThread("prune_store", ctx, Pacer(ctx, stop)).run()
    assert log().read_text().count("supervisor, prune_store") == 1
    said = capsys.readouterr().err
    assert str(log()) in said and SECRET not in said


def test_a_log_that_cannot_be_written_is_not_promised(lab):
    log().mkdir(parents=True)
    message = fault_log.explain(ValueError("odd"), "test").message
    assert "ValueError: odd." in message and "could not be written" in message


def test_several_processes_rotate_the_log_and_lose_nothing(lab):
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, name]) for name in "abc"]
    assert [each.wait() for each in writers] == [0, 0, 0]
    files = [each for each in log().parent.glob("faults.log*") if each.suffix != ".lock"]
    assert len(files) > 3
    assert all(each.stat().st_size <= 2000 and stat.S_IMODE(each.stat().st_mode) == 0o600 for each in files)
    text = "".join(each.read_text() for each in files)
    assert all(text.count(f"fault {name}-{number}.") == 1 for name in "abc" for number in range(40))
