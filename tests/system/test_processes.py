import subprocess
import time

from rostra.engine.system.processes import Process


def test_a_process_is_not_older_than_what_came_before_it():
    """Or an agent that was moved to another account would take the last one's usage limit for its own."""
    before = time.time()
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as child:
        assert before - 0.02 <= Process(child.pid).created_at <= time.time()
    assert Process(child.pid).created_at == 0
