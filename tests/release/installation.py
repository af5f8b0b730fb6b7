"""An installation of Rostra outside the checkout, which starts as the last release and can be upgraded in place."""

import json
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import venv
from pathlib import Path

from tests.conftest import unavailable

RELEASE = "7910eea"
CHECKOUT = Path(__file__).parents[2]
PACKAGES = ("engine", "cli", "tui", "themes", "skills")


def read_history(*arguments):
    command = ["git", "-c", "safe.directory=*", "-C", CHECKOUT, *arguments]
    if (done := subprocess.run(command, capture_output=True)).returncode:
        unavailable(f"The release {RELEASE} is taken from git's history, which this checkout lacks: {done.stderr}")
    return done.stdout


class Installation:
    """It shares the test's dependencies, but does not see the checkout."""

    def __init__(self, lab):
        self.lab, folder = lab, lab.dir / "installed"
        venv.create(folder, symlinks=True)
        self.python, self.program = folder / "bin/python", folder / "bin/rostra"
        site = next(folder.glob("lib/python*/site-packages"))
        (site / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
        self.program.write_text(f"#!{self.python}\nfrom rostra.cli.main import main\nmain()\n")
        self.program.chmod(0o755)
        self.package = site / "rostra"
        self.package.mkdir()
        subprocess.run(["tar", "-xC", self.package], input=read_history("archive", RELEASE, *PACKAGES), check=True)
        lab.env["PATH"] = lab.env["PATH"].replace(str(Path(sys.executable).parent), str(folder / "bin"), 1)

    def upgrade(self):
        """Moves the old files away and writes the checkout's, as pip does. Old processes may be writing bytecode."""
        self.package.rename(Path(tempfile.mkdtemp(dir=self.lab.dir), "old"))
        for name in PACKAGES:
            shutil.copytree(CHECKOUT / name, self.package / name, dirs_exist_ok=True)

    def rostra(self, *arguments, code=0):
        done = self.lab.run(self.program, "--json", *arguments, check=False)
        assert done.returncode == code, f"{arguments} exited {done.returncode}: {done.stdout}{done.stderr}"
        return json.loads(done.stdout)
