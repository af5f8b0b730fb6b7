import shlex
import shutil
import tempfile

import pytest

from tests.conftest import unavailable
from tests.lab import seal
from tests.lab.fleet import call
from tests.lab.lab import Lab
from tests.lab.sshd import Sshd
from tests.lab.standin import use_standin


@pytest.fixture
def open_machine(request, lab):
    """Makes other machines, each a lab of its own. With `ssh`, a real sshd leads there under that alias."""
    opened = []

    def open_one(ssh=None):
        if ssh and not (shutil.which("sshd") and seal.has_namespaces() and seal.is_root()):
            unavailable("The tests of hosts need root, Linux namespaces and sshd (apt install openssh-server).")
        opened.append(there := Lab(tempfile.mkdtemp(prefix=""), request.node.get_closest_marker("agents") is not None))
        there.sshd = ssh and Sshd(lab, there, ssh)
        return there

    yield open_one
    for each in (lab, *opened):
        # pytest shows this if the test has failed.
        for log in each.home.glob(".local/state/rostra/faults.log"):
            print(log.read_text()[-4000:])
    for each in opened:
        each.sshd and each.sshd.stop()
        each.close()
        shutil.rmtree(each.dir, ignore_errors=True)


@pytest.fixture
def there(open_machine):
    return open_machine(ssh="box")


@pytest.fixture
def box(lab, open_machine):
    """The host `box`, which a command reaches unless the file `down` exists. It has the stand-in."""
    use_standin(there := open_machine())
    env = shlex.join(f"{name}={value}" for name, value in there.env.items())
    script = f'#!/bin/sh\n[ -e {there.dir}/down ] && echo no route >&2 || exec env -i {env} "$@"\n'
    lab.write(lab.dir / "reach", script).chmod(0o755)
    assert call("host add", name="box", via=str(lab.dir / "reach"))["reachable"]
    return there
