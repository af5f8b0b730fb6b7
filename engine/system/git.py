"""The one place that runs git, in a way that the user's settings and environment cannot change."""

import fcntl
import os
import re
import subprocess
from collections.abc import Mapping
from contextlib import ExitStack
from functools import cached_property
from typing import NamedTuple

from rostra.engine.errors import Refused, Unavailable

_SETTINGS = {
    "color.ui": "never",
    "commit.gpgSign": "false",
    "core.fsmonitor": "false",
    "core.hooksPath": os.devnull,
    "core.ignoreStat": "false",
    "core.quotePath": "false",
    "core.splitIndex": "false",
    # `git diff` would otherwise take index.lock, whatever GIT_OPTIONAL_LOCKS says.
    "diff.autoRefreshIndex": "false",
    "diff.suppressBlankEmpty": "false",
    "gc.auto": "0",
    "i18n.commitEncoding": "UTF-8",
    "i18n.logOutputEncoding": "UTF-8",
    "log.showSignature": "false",
    "maintenance.auto": "false",
    "merge.autoStash": "false",
    "merge.renames": "true",
    "merge.verifySignatures": "false",
    "rerere.enabled": "false",
    "submodule.recurse": "false",
}
_OPTIONS = [word for name, value in _SETTINGS.items() for word in ("-c", f"{name}={value}")]
_VARIABLES = {"GIT_OPTIONAL_LOCKS": "0", "GIT_LITERAL_PATHSPECS": "1", "GIT_TERMINAL_PROMPT": "0", "LC_ALL": "C"}
_PERSONAL = (
    *(f"GIT_{who}_{what}" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")),
    *("GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM", "GIT_EXEC_PATH", "GIT_SSH", "GIT_LFS"),
)


def without_repository(env: Mapping[str, str]) -> dict[str, str]:
    """Less what a hook or an alias inherits from git, which would point any git at another repository."""
    return {name: value for name, value in env.items() if not name.startswith("GIT_") or name.startswith(_PERSONAL)}


def shown(text: str) -> str:
    """Git's names and contents are bytes. This makes them fit for JSON and the store."""
    return os.fsencode(text).decode(errors="backslashreplace")


class Done(NamedTuple):
    code: int
    out: str
    err: str


class Change(NamedTuple):
    code: str
    """As in `git status --short`: the index's letter, then the file's. `??` is untracked."""
    path: str

    @property
    def new(self) -> bool:
        return self.code in ("??", "A ", "AM", "AD", " A")

    @property
    def unmerged(self) -> bool:
        return "U" in self.code or self.code in ("AA", "DD")


class Git:
    """For the top of one checkout. It never looks further up, where another repository may be."""

    def __init__(self, folder: str, env: Mapping[str, str], **variables: str) -> None:
        self.folder = folder
        ceiling = {"GIT_CEILING_DIRECTORIES": os.path.dirname(folder)}
        self._env = without_repository(env) | _VARIABLES | ceiling | variables
        self._variables = variables

    def using(self, **variables: str) -> "Git":
        return Git(self.folder, self._env, **self._variables | variables)

    def configured(self, name: str, value: str) -> "Git":
        return self.using(GIT_CONFIG_COUNT="1", GIT_CONFIG_KEY_0=name, GIT_CONFIG_VALUE_0=value)

    def aside(self, folder: str) -> "Git":
        """New objects go to `folder`, so that a trial leaves nothing in the repository."""
        os.makedirs(os.path.join(folder, "info"), mode=0o700, exist_ok=True)
        with open(os.path.join(folder, "info", "alternates"), "wb") as file:
            file.write(os.fsencode(self.path("objects")) + b"\n")
        return self.using(GIT_OBJECT_DIRECTORY=folder)

    def attempt(self, *arguments: str, stdin: str = "", lock: str | None = None) -> Done:
        """It runs in a session of its own, so neither Ctrl-C nor our death cuts it off.

        `lock` names a file that stays locked for as long as git runs, also after our death.
        """
        with ExitStack() as stack:
            held = [stack.enter_context(open(lock, "ab")).fileno()] if lock else []
            for descriptor in held:
                fcntl.flock(descriptor, fcntl.LOCK_EX)
            process = self._start(arguments, held)
            out, err = process.communicate(os.fsencode(stdin))
        return Done(process.returncode, os.fsdecode(out), err.decode(errors="replace").strip())

    def _start(self, arguments: tuple[str, ...], held: list[int]) -> "subprocess.Popen[bytes]":
        argv, pipe = ["git", "-C", self.folder, *_OPTIONS, *arguments], subprocess.PIPE
        try:
            return subprocess.Popen(
                argv, stdin=pipe, stdout=pipe, stderr=pipe, env=self._env, start_new_session=True, pass_fds=held
            )
        except FileNotFoundError:
            message = "`git` is not on PATH. Install it with: apt install git, or brew install git"
            raise Unavailable("program_missing", message, next_action="install_program") from None

    def run(self, *arguments: str, stdin: str = "", ok: tuple[int, ...] = (0,)) -> str:
        done = self.attempt(*arguments, stdin=stdin)
        if done.code not in ok:
            raise self.failure(arguments[0], done)
        return done.out

    def failure(self, command: str, done: Done) -> Refused:
        message = f"`git {command}` failed in {self.folder}: {done.err[-1000:] or f'exit code {done.code}'}"
        return Refused("git_failed", message, next_action="inspect_repository")

    def line(self, *arguments: str, stdin: str = "") -> str:
        return self.run(*arguments, stdin=stdin).removesuffix("\n")

    def names(self, *arguments: str, stdin: str = "", ok: tuple[int, ...] = (0,)) -> list[str]:
        """The fields of a command that was given `-z`."""
        return self.run(*arguments, stdin=stdin, ok=ok).split("\0")[:-1]

    def start_of(self, most: int, *arguments: str) -> tuple[bytes, bool]:
        """The first bytes of a read's output, and whether there was more."""
        with self._start(arguments, []) as process:
            assert process.stdout
            out = process.stdout.read(most + 1)
            if len(out) > most:
                process.kill()
            elif (err := process.communicate()[1]) and process.returncode:
                raise self.failure(arguments[0], Done(process.returncode, "", err.decode(errors="replace")))
        return out[:most], len(out) > most

    def path(self, name: str) -> str:
        """Where one of git's own files is, such as `index`."""
        return self.line("rev-parse", "--path-format=absolute", "--git-path", name)

    def resolve(self, revision: str, kind: str = "commit") -> str | None:
        asked = f"{revision}^{{{kind}}}"
        return self.run("rev-parse", "--quiet", "--verify", "--end-of-options", asked, ok=(0, 1)).strip() or None

    def branch(self) -> str | None:
        """The branch that is checked out."""
        return self.run("symbolic-ref", "--quiet", "HEAD", ok=(0, 1)).strip().removeprefix("refs/heads/") or None

    def branches(self) -> dict[str, str]:
        """The tip of each."""
        lines = self.run("for-each-ref", "--format=%(refname:lstrip=2) %(objectname)", "refs/heads/").split("\n")
        return {name: tip for name, _, tip in (line.rpartition(" ") for line in lines if line)}

    def is_ancestor(self, older: str, newer: str) -> bool:
        """A commit that git does not have is no ancestor."""
        return self.attempt("merge-base", "--is-ancestor", "--end-of-options", older, newer).code == 0

    def merge_base(self, one: str, other: str) -> str | None:
        return self.run("merge-base", "--end-of-options", one, other, ok=(0, 1)).strip() or None

    def changed(self, old: str, new: str, *filters: str) -> list[str]:
        """The paths that differ between two commits or trees. A rename gives both of its names."""
        options = ("-r", "-z", "--name-only", "--no-renames", "--ignore-submodules=none")
        return self.names("diff-tree", *options, *filters, "--end-of-options", old, new, "--")

    def status(self, *, untracked: bool = True, inside_submodules: bool = True) -> list[Change]:
        listed = f"--untracked-files={'all' if untracked else 'no'}"
        submodules = f"--ignore-submodules={'none' if inside_submodules else 'dirty'}"
        entries = self.names("status", "--porcelain", "-z", "--no-renames", submodules, listed)
        return [Change(entry[:2], entry[3:]) for entry in entries]

    def merge_trees(self, ours: str, theirs: str) -> tuple[str, list[str]]:
        """A trial merge of two commits, with no index, ref or file touched: the tree and the paths that conflict."""
        done = self.attempt("merge-tree", "--write-tree", "-z", "--name-only", ours, theirs)
        if done.code not in (0, 1) or not done.out:
            raise self.failure("merge-tree", done)
        listed, _, notes = done.out.partition("\0\0")
        tree, *paths = listed.rstrip("\0").split("\0")
        # A file that meets a folder is moved to `NAME~COMMIT`.
        paths = sorted({re.sub(r"~[0-9a-f]{40,64}$", "", path) for path in paths})
        # Some conflicts, such as a folder renamed two ways, leave no path unmerged; git's note names one.
        return tree, paths or (notes.split("\0")[1:2] or ["."] if done.code else [])

    def merge(self, branch: str | None, commit: str, *options: str, lock: str | None = None) -> Done:
        """A real merge into the branch that is checked out, without the options that its config adds."""
        plain = self.identified.configured(f"branch.{branch}.mergeOptions", "")
        return plain.attempt("merge", "--quiet", "--strategy=ort", "--no-overwrite-ignore", *options, commit, lock=lock)

    @cached_property
    def identified(self) -> "Git":
        """With the user's name for commits; with Rostra's where git knows none."""
        missing = [who for who in ("AUTHOR", "COMMITTER") if self.attempt("var", f"GIT_{who}_IDENT").code]
        ours = {"NAME": "Rostra", "EMAIL": "rostra@localhost"}
        return self.using(**{f"GIT_{who}_{what}": value for who in missing for what, value in ours.items()})

    def commit_tree(self, tree: str, parents: list[str], message: str, **author: str) -> str:
        """A commit that no ref points to yet."""
        options = [word for parent in parents for word in ("-p", parent)]
        text = message.strip() + "\n"
        return self.identified.using(**author).line("commit-tree", "--no-gpg-sign", *options, tree, stdin=text)

    def checkouts(self) -> dict[str, str | None]:
        """Every checkout of the repository by its folder, with its branch."""
        found: dict[str, str | None] = {}
        for entry in self.run("worktree", "list", "--porcelain", "-z").split("\0\0")[:-1]:
            facts = dict(fact.partition(" ")[::2] for fact in entry.split("\0"))
            found[facts["worktree"]] = facts.get("branch", "").removeprefix("refs/heads/") or None
        return found
