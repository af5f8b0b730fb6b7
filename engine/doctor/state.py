"""Check the config, the store, the supervisor, the hosts and the clusters."""

import os
import shlex
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from rostra.engine import VERSION
from rostra.engine.config import layers, lock
from rostra.engine.context import Context, supervisor_control
from rostra.engine.doctor import Check
from rostra.engine.errors import RostraError
from rostra.engine.fleet import freshness
from rostra.engine.hosts import clusters, leases, remote
from rostra.engine.hosts.leases import LEASES
from rostra.engine.hosts.saved_hosts import HOSTS, Host
from rostra.engine.store.database import FORMAT, MEMORY, Store
from rostra.engine.system.text import format_count
from rostra.engine.system.timestamp_files import seconds_since_touch


def check_config(ctx: Context) -> Iterator[Check]:
    try:
        policy = layers.effective_policy(ctx.project)
    except RostraError as error:
        yield Check("config", "error", error.message, "Correct the file, then run `rostra config check`.")
        return
    if layers.workspace_settings(ctx.store, ctx.project)[1]:
        yield Check("config", "ok", "It is valid.")
    else:
        remedy = "Read it, then run `rostra config trust -x`."
        yield Check("config", "warning", "The project's [workspace] is not trusted.", remedy)
    try:
        verified = lock.verify(ctx.project, policy) == "verified"
        yield Check("lock", "ok", "rostra.lock matches the config." if verified else "There is no rostra.lock.")
    except lock.BadLock as error:
        yield Check("lock", "error", error.problem, lock.REMEDY)


def open_store(ctx: Context) -> Check:
    """Check the store, and give it to `ctx` to read. If it cannot be read, `ctx` gets an empty one."""
    path, ctx.store = ctx.store_path, Store(MEMORY)
    nearest = folder = os.path.dirname(path)
    while not os.path.exists(nearest):
        nearest = os.path.dirname(nearest)
    if not os.path.isdir(nearest) or not os.access(nearest, os.W_OK):
        return Check("store", "error", f"{folder} cannot be written.", "Set [storage] path to a folder of your own.")
    if not os.path.exists(path) or not os.path.getsize(path):
        return Check("store", "ok", f"There is none yet; it will be {path}.")
    restore = f"Restore {path} from a copy, or move it away to start anew. Agents and worktrees stay."
    try:
        store = Store(path, read_only=True)
        verdict = store.value("PRAGMA quick_check(1)")
    except RostraError as error:
        return Check(
            "store", "error", error.message, "Upgrade Rostra." if error.reason_code == "store_too_new" else restore
        )
    if verdict != "ok":
        return Check("store", "error", f"{path} is damaged: {' '.join(verdict.split())}", restore)
    ctx.store = store
    if os.stat(path).st_mode & 0o077:
        return Check("store", "warning", f"Other users can read {path}.", f"chmod 600 '{path}'")
    if store.found_format < FORMAT:
        return Check("store", "ok", f"{path}, format {store.found_format}. The next command migrates it to {FORMAT}.")
    return Check("store", "ok", f"{path}, format {FORMAT}")


def check_supervisor(ctx: Context) -> Iterator[Check]:
    running, log = supervisor_control.find_running(ctx), supervisor_control.log_path(ctx)
    start = "Open `rostra`, or run `rostra inbox deliver -x`: either starts one."
    if running is None:
        waiting = ctx.store.value("SELECT count(*) FROM items WHERE stage != 'done'")
        if waiting:
            yield Check("supervisor", "warning", f"None runs, so {format_count(waiting, 'prompt')} cannot move.", start)
        else:
            yield Check("supervisor", "ok", "None runs, and no prompt waits for one.")
    elif supervisor_control.is_older(running.version):
        yield Check("supervisor", "warning", f"It is of Rostra {running.version}, and this is {VERSION}.", start)
    elif seconds_since_touch(log) < 3600 and os.path.getsize(log):
        yield Check("supervisor", "warning", "It logged a failure within the last hour.", f"Read {log}.")
    elif ctx.store.path != MEMORY and freshness.has_stalled(ctx):
        remedy = f"End it with `kill -9 {running.pid}`. {start}"
        yield Check("supervisor", "error", "It runs, but has not observed the fleet lately.", remedy)
    else:
        yield Check("supervisor", "ok", f"It runs as process {running.pid}.")


def check_hosts(ctx: Context) -> Iterator[Check]:
    def check(host: Host) -> Check:
        try:
            receipt, code = remote.send_call(ctx, host, remote.Call("host list"), share=False)
        except (RostraError, OSError) as error:
            remedy = f"Make it answer with no question, or run `rostra host remove {host.name} -x`."
            return Check(f"host:{host.name}", "unavailable", str(error), remedy)
        if code:
            return Check(f"host:{host.name}", "error", receipt["message"], f"Run `rostra --host {host.name} doctor`.")
        return Check(f"host:{host.name}", "ok", "It answers.")

    with ThreadPoolExecutor(16) as pool:
        yield from pool.map(check, HOSTS.select(ctx.store, "1 ORDER BY name"))


def check_clusters(ctx: Context) -> Iterator[Check]:
    """Check that each cluster would make a pod, and name the pods and guests that nothing needs any more."""
    for name in ctx.config.clusters:
        try:
            listed = (cluster := clusters.open_cluster(ctx, name)).list_pods()
            used = {each.pod for each in LEASES.select(ctx.store) if leases.is_in_use(ctx, each)}
            if left := [pod for pod in listed if pod not in used]:
                remedy = shlex.join(["kubectl", *cluster.kubectl[-2:], "delete", "pod", *left])
                yield Check(f"cluster:{name}", "warning", f"These pods are left over: {', '.join(left)}.", remedy)
                continue
            cluster.require_rights()
            cluster.read_template()
            yield Check(f"cluster:{name}", "ok", f"It answers, and runs {format_count(len(listed), 'pod')} of yours.")
        except RostraError as error:
            yield Check(f"cluster:{name}", "unavailable", error.cause, error.remedy or f"See [clusters.{name}].")
    for lease in LEASES.select(ctx.store, "member_id IS NOT NULL AND pod IS NULL"):
        if not leases.is_in_use(ctx, lease):
            name = ctx.store.value("SELECT max(name) FROM members WHERE id = ?", lease.member_id) or "A deleted member"
            remedy = "Rostra ends it once that host answers and a supervisor runs."
            yield Check(f"host:{lease.place}", "warning", f"{name} may still run there.", remedy)
