"""Pods on a Kubernetes cluster, through the user's own `kubectl`. It needs rights only to pods in one namespace."""

import copy
import json
import os
import shutil
import socket
import tempfile
import time
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from rostra.engine.context import Context
from rostra.engine.errors import BadConfig, Unavailable
from rostra.engine.system.files import write_private
from rostra.engine.system.programs import ask_program

Manifest = dict[str, Any]
KUBECTL_SECONDS = 30
PENDING_SECONDS = 600
"""How long a pod may wait for a node or for its image."""
DEADLINE_SECONDS = 24 * 3600
OWNER = "rostra/owner"
_WAIT = ["sh", "-c", "trap exit TERM; while :; do sleep 3600 & wait; done"]
"""What a container runs by default. As process 1 it also collects the processes that have ended."""
_CANNOT_START = (
    *("ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName"),
    *("CreateContainerConfigError", "CreateContainerError", "RunContainerError"),
)
_RIGHTS = (("get", "pods"), ("list", "pods"), ("delete", "pods"), ("create", "pods", "--subresource=exec"))
_templates: dict[object, Manifest] = {}


def name_owner(ctx: Context) -> str:
    """Return what tells this store's pods and projects from those of any other."""
    return f"{zlib.crc32(os.fsencode(f'{socket.gethostname()} {ctx.store_path}')):08x}"


class Cluster:
    """One namespace of one cluster. `kubectl` is the start of every command for it."""

    def __init__(self, ctx: Context, name: str, kubectl: Sequence[str]) -> None:
        self._ctx, self.name, self.kubectl = ctx, name, list(kubectl)

    def run(self, *arguments: str, ok: str | None = None) -> str:
        """Run kubectl and return its output. `ok` is an output that counts whatever the exit code is."""
        try:
            answer = ask_program([*self.kubectl, *arguments], self._ctx.env, os.sep, KUBECTL_SECONDS)
        except Unavailable as error:
            raise Unavailable("cluster_unavailable", f"The cluster {self.name} does not answer. {error}") from None
        if answer.exit_code and not (ok and answer.output.startswith(ok)):
            said = "".join(answer.errors.strip().splitlines()[-1:]).removeprefix("error: ").rstrip(".")
            # The name of our temporary file would only confuse.
            said = said.partition('.json": ')[2] or said
            if quota := said.partition("exceeded quota: ")[2]:
                remedy = f"Each check needs a pod too. Stop a member, and set `workers` in [clusters.{self.name}]."
                raise Unavailable("quota_full", f"The quota of {self.name} is full ({quota}).", remedy=remedy)
            raise Unavailable("cluster_unavailable", f"The cluster {self.name} cannot be used: {said}.")
        return answer.output

    def require_rights(self) -> None:
        """Refuse unless a pod, once it is made, can also be used and removed."""
        for verb, resource, *more in _RIGHTS:
            if self.run("auth", "can-i", verb, resource, *more, ok="no").startswith("no"):
                cause = f"You may not {verb} {resource}{'/exec' if more else ''} on the cluster {self.name}."
                raise Unavailable("cluster_unavailable", cause, remedy="Ask for the Role that the manual shows.")

    def read_template(self) -> Manifest:
        """Return the user's Pod."""
        path = os.path.expanduser(self._ctx.config.clusters[self.name].pod)
        if not (os.path.isabs(path) and os.path.isfile(path)):
            raise BadConfig("bad_pod", f"[clusters.{self.name}] pod must be the full path of a file, not {path}.")
        if (key := (path, os.stat(path).st_mtime_ns, *self.kubectl)) not in _templates:
            text = self.run("create", "--dry-run=client", "--validate=false", "--output=json", "--filename", path)
            pod: Manifest = {}
            with suppress(ValueError):
                pod = json.loads(text)
            if pod.get("kind") != "Pod" or not (pod.get("spec") or {}).get("containers"):
                raise BadConfig("bad_pod", f"{path} must hold one Pod with a container, and nothing else.")
            _templates[key] = pod
        return copy.deepcopy(_templates[key])

    def create_pod(self, name: str, *, dry_run: bool = False) -> None:
        """Make a pod like the user's, with our labels and a deadline."""
        pod = self.read_template()
        about, spec = pod.setdefault("metadata", {}), pod["spec"]
        about.pop("generateName", None)
        about["name"] = name
        about["labels"] = (about.get("labels") or {}) | {"app.kubernetes.io/managed-by": "rostra"}
        about["labels"][OWNER] = name_owner(self._ctx)
        # kubectl then enters the first container without naming it, which may else be one that the cluster adds.
        first = {"kubectl.kubernetes.io/default-container": spec["containers"][0].get("name")}
        about["annotations"] = (about.get("annotations") or {}) | first
        spec["restartPolicy"] = "Never"
        spec.setdefault("activeDeadlineSeconds", DEADLINE_SECONDS)
        # Whatever the pod's account may do on the cluster, its agent could.
        spec.setdefault("automountServiceAccountToken", False)
        spec["containers"][0].setdefault("command", _WAIT)
        with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
            json.dump(pod, file)
            file.flush()
            self.run("create", "--filename", file.name, *(["--dry-run=server"] if dry_run else []))

    def wait_until_ready(self, name: str, report: Callable[[str], None]) -> None:
        """Wait for a pod, and `report` why. Raise with Kubernetes' reason if it will not start."""
        began = time.monotonic()
        while not _is_ready(pod := self._read_pod(name)):
            waited, reason = time.monotonic() - began, _describe_wait(pod)
            if ending := _describe_end(pod) or (
                (reason.startswith(_CANNOT_START) or waited > PENDING_SECONDS) and reason
            ):
                raise Unavailable("pod_failed", f"A pod on {self.name} could not start ({ending.rstrip('.')}).")
            report(reason)
            time.sleep(min(5, 0.3 + waited / 20))

    def find_end(self, name: str) -> str | None:
        """Say why a pod has ended or is being removed. None means that it may yet be reached."""
        return _describe_end(self._read_pod(name))

    def _read_pod(self, name: str) -> Manifest:
        return dict(json.loads(self.run("get", "pod", name, "--ignore-not-found", "--output=json") or "{}"))

    def delete_pod(self, name: str) -> None:
        """Remove a pod at once. On a node that is gone, it would otherwise stay for good."""
        self.run("delete", "pod", name, "--ignore-not-found", "--force", "--grace-period=0", "--wait=false")

    def list_pods(self) -> list[str]:
        """Return the names of the pods that this store has made."""
        listed = self.run("get", "pods", "--selector", f"{OWNER}={name_owner(self._ctx)}", "--output=name")
        return [line.removeprefix("pod/") for line in listed.split()]


def open_cluster(ctx: Context, name: str) -> Cluster:
    """Return a cluster of the config, with its context and namespace fixed.

    The supervisor and members keep those of the operator's last command, so `kubectl config use-context` cannot send
    a run's next pods elsewhere.
    """
    settings, remembered = ctx.config.clusters[name], ctx.path("clusters", f"{name}.json")
    asked = [settings.context, settings.namespace]
    if ctx.supervisor or ctx.caller:
        with suppress(FileNotFoundError), open(remembered, encoding="ascii") as file:
            if (found := json.load(file))["asked"] == asked:
                return Cluster(ctx, name, found["kubectl"])
    if not (program := shutil.which("kubectl", path=ctx.env.get("PATH"))):
        cause = f"`kubectl` is not on PATH, and the cluster {name} needs it."
        raise Unavailable("program_missing", cause, next_action="install_program")
    kubectl = ["env", f"KUBECONFIG={ctx.env.get('KUBECONFIG', '')}", program]
    chosen = [f"--context={settings.context}"] if settings.context else []
    shown = json.loads(Cluster(ctx, name, kubectl).run("config", "view", "--minify", "--output=json", *chosen))
    context = shown["contexts"][0]
    namespace = settings.namespace or context["context"].get("namespace") or "default"
    kubectl += [f"--context={context['name']}", f"--namespace={namespace}"]
    if ctx.executing:
        write_private(remembered, json.dumps({"asked": asked, "kubectl": kubectl}))
    return Cluster(ctx, name, kubectl)


def _list_conditions(pod: Manifest) -> dict[str, Manifest]:
    return {each["type"]: each for each in pod.get("status", {}).get("conditions", ())}


def _list_container_states(pod: Manifest, state: str) -> list[Manifest]:
    status = pod.get("status", {})
    containers = (*status.get("initContainerStatuses", ()), *status.get("containerStatuses", ()))
    return [each["state"][state] for each in containers if state in each.get("state", {})]


def _is_ready(pod: Manifest) -> bool:
    return _list_conditions(pod).get("Ready", {}).get("status") == "True"


def _quote(status: Manifest) -> str:
    return ": ".join(filter(None, (status.get("reason"), " ".join(status.get("message", "").split())[:300])))


def _describe_wait(pod: Manifest) -> str:
    unmet = [each for each in _list_conditions(pod).values() if each["status"] != "True"]
    return next(filter(None, map(_quote, (*_list_container_states(pod, "waiting"), *unmet))), "Pending")


def _describe_end(pod: Manifest) -> str | None:
    if not pod:
        return "it was deleted"
    if pod["metadata"].get("deletionTimestamp"):
        return _quote(_list_conditions(pod).get("DisruptionTarget", {})) or "it was deleted"
    status, first = pod.get("status", {}), pod["spec"]["containers"][0]["name"]
    own = (each["state"].get("terminated") for each in status.get("containerStatuses", ()) if each["name"] == first)
    if (ended := next(own, None)) or status.get("phase") in ("Failed", "Succeeded"):
        return _quote(status) or (f"{_quote(ended)}, exit code {ended['exitCode']}" if ended else status["phase"])
    return None
