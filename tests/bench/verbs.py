"""Every verb of the catalog as a command: a read or a dry run, its help and its completion, beside bare Python."""

import os
import shutil
import statistics
import subprocess
import sys

from rostra.engine.dispatch import catalog
from tests.bench.scene import Figure, against, medians, name, seconds
from tests.lab.fleet import call

ROUNDS = 5
BY_NAME = {"for": "idle", "key": "ui.theme", "value": "light", "command": "/help", "cursor": "1", "number": "1"}


def build_words(verb, known):
    """The verb with a value for each argument that it needs, and for a target."""
    words = verb.name.split()
    for field in verb.fields:
        if field.required or (field.positional and field.kind in ("member", "worktree", "task")) or field.file:
            value = BY_NAME.get(field.name) or known.get("file" if field.file else field.kind)
            value = value or next(iter(field.choices), "word")
            words += [value] if field.positional else [field.flag, value] if field.required else []
    return words


def list_commands(scene):
    task, file = call("task create", title="One")["task_id"], str(scene.lab.write(scene.lab.tmp / "text", "Text"))
    known = {"member": name(0), "worktree": name(0), "task": task, "file": file, "backend": "claude", "role": "worker"}
    for verb in catalog.load_all():
        yield "dry run" if verb.mutates else "read", [*build_words(verb, known), "--json"], {}
        yield "help", [*verb.name.split(), "--help"], {}
        typed = {"COMP_WORDS": f"rostra {verb.name} ", "COMP_CWORD": str(len(verb.name.split()) + 1)}
        yield "completion", [], typed | {"_ROSTRA_COMPLETE": "bash_complete"}
    yield "help", ["--help"], {}
    yield "read", ["active"], {}


def run_quietly(argv, env):
    nowhere = subprocess.DEVNULL
    return subprocess.run(argv, env=os.environ | env, stdin=nowhere, stdout=nowhere, stderr=nowhere).returncode


def every_verb(scene):
    """A first run, with a `git` that leaves a mark, shows whether a command needs git and whether it is refused."""
    mark = scene.lab.tmp / "git-ran"
    marking = scene.lab.write(scene.lab.dir / "marking/git", f'#!/bin/sh\n: >{mark}\nexec {shutil.which("git")} "$@"\n')
    marking.chmod(0o755)
    groups, refused = {}, 0
    for kind, words, env in list_commands(scene):
        mark.unlink(missing_ok=True)
        refused += bool(run_quietly(["rostra", *words], env | {"PATH": f"{marking.parent}:{os.environ['PATH']}"}))
        ours, bare = medians(
            ROUNDS if kind in ("read", "dry run") else 1,
            lambda: seconds(lambda: run_quietly(["rostra", *words], env)),  # noqa: B023
            lambda: seconds(lambda: run_quietly([sys.executable, "-c", "pass"], {})),
        )
        what = " ".join(words[:2]).removesuffix(" --json") or env["COMP_WORDS"]
        groups.setdefault("with git" if mark.exists() else kind, []).append((ours / bare, ours, bare, what))
    groups["all without git"] = [each for kind, found in groups.items() if kind != "with git" for each in found]
    for kind, found in groups.items():
        ratios, limits = [each[0] for each in found], (None, None) if kind == "with git" else (2.5, 4)
        middle = against(*(statistics.median(each[at] for each in found) for at in (1, 2)))
        yield Figure(f"{len(found)} × {kind} / python, median", statistics.median(ratios), "×", limits[0], middle)
        worst = ", ".join(f"{what} {ratio:.1f}" for ratio, _, _, what in sorted(found, reverse=True)[:12] if ratio > 4)
        yield Figure("  the worst", max(ratios), "×", limits[1], f"{sum(each > 4 for each in ratios)} over 4: {worst}")
    yield f"{refused} of them were refused, for want of a pull request, an account or the like."
