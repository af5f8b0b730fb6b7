"""A real sshd on loopback, whose logins land in a second lab."""

import getpass
import os
import shlex
import shutil
import socket
import subprocess

import psutil

from tests.lab.lab import until


class Sshd:
    def __init__(self, here, there, alias="box"):
        """Makes an ssh alias in `here`'s Rostra."""
        self.here, self.folder = here, there.dir / "ssh"
        self.folder.mkdir()
        for key in ("host", "user"):
            there.run("ssh-keygen", "-qt", "ed25519", "-N", "", "-f", self.folder / key)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        # sshd gives a login the real HOME, so no start-up file or key of it may be read.
        settings = " ".join(f'"{name}={value}"' for name, value in there.env.items())
        self.config = there.write(
            self.folder / "sshd_config",
            f"ListenAddress 127.0.0.1:{self.port}\nHostKey {self.folder}/host\n"
            f"AuthorizedKeysFile {self.folder}/user.pub\n"
            f"PidFile none\nStrictModes no\nUsePAM no\nPasswordAuthentication no\nPermitUserRC no\nSetEnv {settings}\n"
            f'ForceCommand cd {shlex.quote(str(there.repo))} && eval "$SSH_ORIGINAL_COMMAND"\n',
        )
        there.write(there.home / ".bashrc", f"PATH={shlex.quote(there.env['PATH'])}; echo a noisy start-up file\n")
        self.known = here.write(
            self.folder / "known", f"[127.0.0.1]:{self.port} {(self.folder / 'host.pub').read_text()}"
        )
        client = here.home / "ssh_config"
        if not client.exists():
            here.configure(f'[hosts]\nssh_config = "{client}"\ntimeout_seconds = 15')
        with client.open("a") as file:
            file.write(
                f"Host {alias}\nHostName 127.0.0.1\nPort {self.port}\nUser {getpass.getuser()}\n"
                f"IdentityFile {self.folder}/user\n"
                f"IdentitiesOnly yes\nUserKnownHostsFile {self.known}\nGlobalKnownHostsFile none\n"
                "RemoteCommand tmux attach\nRequestTTY force\n"
            )
        self.start()

    def start(self):
        os.makedirs("/run/sshd", exist_ok=True)
        self.process = psutil.Popen([shutil.which("sshd"), "-Def", self.config], stderr=subprocess.DEVNULL)
        until(lambda: self.process.net_connections(), "sshd to listen")

    def family(self):
        """sshd and its connections, but not what they run."""
        return [
            each for each in [self.process, *self.process.children(recursive=True)] if each.name().startswith("sshd")
        ]

    def stop(self):
        if self.process.poll() is None:
            for each in self.family():
                each.kill()
            self.process.wait()
