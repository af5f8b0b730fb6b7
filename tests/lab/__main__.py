"""`python -m tests.lab COMMAND...` runs a command in a sealed lab, beside the real agents.

It starts in the lab's repository; the model's log is `$LAB_DIR/model.jsonl`. All ends with the command.
"""

import subprocess
import sys
import tempfile

from tests.lab import seal
from tests.lab.lab import Lab

if not seal.has_namespaces():
    sys.exit("The lab needs Linux namespaces: `unshare` and `ip`.")
lab = Lab(tempfile.mkdtemp(), with_agents=True)
sys.exit(subprocess.call(sys.argv[1:] or ["bash"], cwd=lab.repo, env=lab.env))
