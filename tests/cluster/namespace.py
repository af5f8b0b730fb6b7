"""A namespace of the lab's cluster, in which the lab's user has only the rights of the manual's Role."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import yaml

from tests.lab import agents
from tests.lab.lab import CODEX, until

ROOT = Path(__file__).parents[2]
ADMIN = os.environ["KUBECONFIG"]
START = 'mkdir -p ~/.codex ~/.config/rostra; echo "$CODEX" > ~/.codex/config.toml'
START += '; echo "$CONFIG" > ~/.config/rostra/config.toml'
WAIT = "trap exit TERM; while :; do sleep 3600 & wait; done"


def admin(*words, stdin=None):
    argv = ["kubectl", "--kubeconfig", ADMIN, *map(str, words)]
    return subprocess.run(argv, input=stdin, check=True, stdout=subprocess.PIPE, text=True).stdout


class Namespace:
    def __init__(self, lab):
        """The cluster `night` of the lab's config. Its pods have no file of the lab but the folder `shared`."""
        self.lab, self.name, self.shared = lab, f"lab-{os.urandom(4).hex()}", lab.dir / "shared"
        self.shared.mkdir()
        admin("create", "namespace", self.name)
        self.admin("apply", "-f", ROOT / "examples/cluster/role.yaml")
        self.admin("create", "rolebinding", "rostra", "--role=rostra", "--user=operator")
        keys = (
            f"--from-literal={name}=made-up-key-of-the-cluster-0123456789" for name in ("ANTHROPIC_API_KEY", "LAB_KEY")
        )
        self.admin("create", "secret", "generic", "agent-keys", *keys)
        until(lambda: "default" in self.admin("get", "serviceaccounts"))
        config = yaml.safe_load(Path(ADMIN).read_text())
        config["users"][0]["user"]["token"], config["contexts"][0]["context"]["namespace"] = "made-up-too", self.name
        lab.write(lab.home / ".kube/config", json.dumps(config))
        self.write_pod()

    def configure(self, more=""):
        self.lab.configure(f'[clusters.night]\npod = "~/pod.yaml"\n{more}')

    def write_pod(self, spec=None, config="", **container):
        """Write the manual's Pod, with this machine's programs in place of an image. `config` is the pod's own."""
        pod = yaml.safe_load((ROOT / "examples/cluster/pod.yaml").read_text())
        node = Path(shutil.which("node")).resolve().parents[1]
        folders = dict.fromkeys(
            map(str, ("/usr", ROOT, sys.prefix, sys.base_prefix, agents.folder(), node, self.shared))
        )
        path = [
            str(agents.folder() / "node_modules/.bin"),
            os.path.dirname(sys.executable),
            f"{node}/bin",
            "/usr/bin",
            "/bin",
        ]
        env = {"HOME": "/tmp/home", "PATH": ":".join(path), "SHELL": "/usr/bin/bash", "LANG": "C.UTF-8"}
        env |= {"ANTHROPIC_BASE_URL": self.lab.model.url, "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1"}
        env |= {"LAB_DIR": str(self.shared), "CODEX": CODEX.format(url=self.lab.model.url), "CONFIG": config}
        mounts = [
            {"name": f"v{at}", "mountPath": each, "readOnly": each != str(self.shared)}
            for at, each in enumerate(folders)
        ]
        pod["spec"]["containers"][0] |= {
            "image": "localhost/box:1",
            "command": ["sh", "-c", f"{START}; {WAIT}"],
            "env": [{"name": name, "value": value} for name, value in env.items()],
            "volumeMounts": mounts,
            "resources": {},
        } | container
        pod["spec"]["volumes"] = [{"name": f"v{at}", "hostPath": {"path": each}} for at, each in enumerate(folders)]
        for each in pod["spec"]["tolerations"]:
            each["tolerationSeconds"] = 1
        pod["spec"] |= spec or {}
        self.lab.write(self.lab.home / "pod.yaml", yaml.safe_dump(pod))

    def admin(self, *words, stdin=None):
        return admin("--namespace", self.name, *words, stdin=stdin)

    def pods(self):
        """The node of each pod, by the pod's name."""
        listed = json.loads(self.admin("get", "pods", "-o", "json"))["items"]
        return {each["metadata"]["name"]: each["spec"].get("nodeName") for each in listed}

    def close(self):
        self.admin("delete", "pods", "--all", "--force", "--grace-period=0", "--wait=false")
