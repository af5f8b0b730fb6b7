"""Lending our terminal to another program."""

import os
import subprocess
from collections.abc import Mapping, Sequence


def hand_over(argv: Sequence[str], env: Mapping[str, str]) -> int:
    """Returns its exit code. `env` is added to ours."""
    return subprocess.run(argv, env={**os.environ, **env}, check=False).returncode
