"""The one place that runs git, in a way that the user's settings and environment cannot change."""

import fcntl
import hashlib
import io
import os
import re
import subprocess
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import cached_property
from typing import IO, NamedTuple

from rostra.engine.errors import Refused, Unavailable

GITLINK = "160000"
"""The mode of a submodule in a tree."""

LINK = "120000"
IDENTITY = {
    f"GIT_{who}_{what}": value
    for who in ("AUTHOR", "COMMITTER")
    for what, value in (("NAME", "Rostra"), ("EMAIL", "rostra@localhost"))
}
"""The variables that make a commit Rostra's own."""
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
    "safe.bareRepository": "all",
    "submodule.recurse": "false",
}
_OPTIONS = [word for name, value in _SETTINGS.items() for word in ("-c", f"{name}={value}")]
_VARIABLES = {"GIT_OPTIONAL_LOCKS": "0", "GIT_LITERAL_PATHSPECS": "1", "GIT_TERMINAL_PROMPT": "0", "LC_ALL": "C"}
_PERSONAL = (
    *(f"GIT_{who}_{what}" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")),
    *("GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM", "GIT_EXEC_PATH", "GIT_SSH", "GIT_LFS"),
)


def without_git_variables(env: Mapping[str, str]) -> dict[str, str]:
    """Remove the variables that a git hook or alias inherits, which would point git at another repository.

    Personal ones, such as the author's name, stay.
    """
    return {name: value for name, value in env.items() if not name.startswith("GIT_") or name.startswith(_PERSONAL)}


def escape_undecodable(text: str) -> str:
    """Escape the bytes of git's names and contents that are not UTF-8, so that JSON and the store can hold them."""
    return os.fsencode(text).decode(errors="backslashreplace")


def signing_option(sign: bool) -> str:
    return "--gpg-sign" if sign else "--no-gpg-sign"


def hash_file(path: str, digits: int) -> str:
    """Return the object id of a file's exact bytes, in a repository whose ids have this many digits."""
    start = hashlib.new("sha1" if digits == 40 else "sha256", b"blob %d\0" % os.path.getsize(path))
    with open(path, "rb") as file:
        return hashlib.file_digest(file, lambda: start).hexdigest()


class TreeChange(NamedTuple):
    """A path that differs between two trees. Where it is missing, its mode is all zeros."""

    old_mode: str
    new_mode: str
    old_id: str
    new_id: str
    path: str


class GitResult(NamedTuple):
    code: int
    out: str
    err: str


class FileChange(NamedTuple):
    """One entry of `git status`."""

    code: str
    """The status as in `git status --short`: the index's letter, then the file's. `??` is untracked."""
    path: str

    @property
    def new(self) -> bool:
        return self.code in ("??", "A ", "AM", "AD", " A")

    @property
    def unmerged(self) -> bool:
        return "U" in self.code or self.code in ("AA", "DD")


class Git:
    """Runs git at the top of one checkout. It never looks further up, where another repository may be."""

    def __init__(self, folder: str, env: Mapping[str, str], **variables: str) -> None:
        self.folder = folder
        ceiling = {"GIT_CEILING_DIRECTORIES": os.path.dirname(folder)}
        self._env = without_git_variables(env) | _VARIABLES | ceiling | variables
        self._variables = variables

    def using(self, **variables: str) -> "Git":
        """Return a `Git` with these environment variables added."""
        return Git(self.folder, self._env, **self._variables | variables)

    def at(self, folder: str) -> "Git":
        """Return a `Git` for another checkout, such as a submodule, without the variables that `using` added."""
        return Git(folder, self._env)

    def beside(self, folder: str) -> "Git":
        """Return a `Git` for another checkout of the same repository, which writes its objects where this one does."""
        return Git(folder, self._env, **self._variables)

    def read_user_setting(self, name: str, kind: str) -> str | None:
        """Return a value from git's config files, even one that Rostra overrides. `kind` is `bool` or `path`."""
        fields = self.attempt("config", "-z", "--show-scope", f"--type={kind}", "--get-all", name).out.split("\0")[:-1]
        values = [value for scope, value in zip(fields[::2], fields[1::2], strict=True) if scope != "command"]
        return values[-1] if values else None

    def configured(self, name: str, value: str) -> "Git":
        """Return a `Git` with one config value set."""
        return self.using(GIT_CONFIG_COUNT="1", GIT_CONFIG_KEY_0=name, GIT_CONFIG_VALUE_0=value)

    def aside(self, folder: str, *others: str) -> "Git":
        """Return a `Git` that writes new objects to `folder`, so that a trial leaves nothing in the repository.

        It also reads the objects in the folders `others`.
        """
        os.makedirs(os.path.join(folder, "info"), mode=0o700, exist_ok=True)
        with open(os.path.join(folder, "info", "alternates"), "wb") as file:
            file.writelines(
                os.fsencode(each) + b"\n" for each in (self.path("objects"), *filter(os.path.isdir, others))
            )
        return self.using(GIT_OBJECT_DIRECTORY=folder)

    def copy_objects(self, folder: str, revisions: Iterable[str]) -> None:
        """Add to a folder of objects all that these revisions reach, less what those with a `^` do."""
        os.makedirs(packs := os.path.join(folder, "pack"), mode=0o700, exist_ok=True)
        source = '"' + re.sub(r'["\\]', r"\\\g<0>", self.path("objects")) + '"'
        # Git writes a pack in its own folder of objects first, and cannot move it from there to another disk.
        there = self.using(GIT_OBJECT_DIRECTORY=folder, GIT_ALTERNATE_OBJECT_DIRECTORIES=source)
        asked = "".join(f"{each}\n" for each in revisions)
        there.run("pack-objects", "--revs", "--quiet", "--non-empty", os.path.join(packs, "pack"), stdin=asked)

    def edit_tree(self, tree: str, entries: Mapping[str, tuple[str, str] | None]) -> str:
        """Return a tree in which these paths have another mode and object id. None takes a path out."""
        if not entries:
            return tree
        lines = ("{} {}\t{}\0".format(*entry or ("0", "0" * len(tree)), path) for path, entry in entries.items())
        with tempfile.TemporaryDirectory(prefix="rostra-") as folder:
            index = self.using(GIT_INDEX_FILE=os.path.join(folder, "index"))
            index.run("read-tree", tree)
            index.run("update-index", "-z", "--index-info", stdin="".join(lines))
            return index.line("write-tree")

    def attempt(self, *arguments: str, stdin: str = "", lock: str | None = None) -> GitResult:
        """Run git and return its result, whatever its exit code.

        It runs in a session of its own, so neither Ctrl-C nor our death cuts it off. `lock` names a file that stays
        locked for as long as git runs, even after our death.
        """
        with ExitStack() as stack:
            held = [stack.enter_context(open(lock, "ab")).fileno()] if lock else []
            for descriptor in held:
                fcntl.flock(descriptor, fcntl.LOCK_EX)
            process = self._start(arguments, held)
            out, err = process.communicate(os.fsencode(stdin))
        return GitResult(process.returncode, os.fsdecode(out), err.decode(errors="replace").strip())

    def write_pack(self, file: IO[bytes], revisions: Iterable[str]) -> None:
        """Write a pack of all that these revisions reach, less what those with a `^` do, and rewind the file."""
        process = self._start(("pack-objects", "--revs", "--thin", "--quiet", "--stdout"), [], stdout=file)
        self._finish("pack-objects", process, "".join(f"{each}\n" for each in revisions).encode())
        file.seek(0)

    def add_pack(self, file: IO[bytes], *, is_trusted: bool) -> None:
        """Add the objects of a pack. Unless it is trusted, none may be malformed or point to one that is missing."""
        command = ("index-pack", "--stdin", "--fix-thin") if is_trusted else ("unpack-objects", "-q", "--strict")
        self._finish(command[0], self._start(command, [], stdin=file), None)

    def _finish(self, command: str, process: "subprocess.Popen[bytes]", given: bytes | None) -> None:
        errors = process.communicate(given)[1].decode(errors="replace").strip()
        if process.returncode:
            raise self.failure(command, GitResult(process.returncode, "", errors))

    def _start(self, arguments: tuple[str, ...], held: list[int], **files: IO[bytes]) -> "subprocess.Popen[bytes]":
        argv, pipe = ["git", "-C", self.folder, *_OPTIONS, *arguments], subprocess.PIPE
        stdin, stdout = files.get("stdin", pipe), files.get("stdout", pipe)
        try:
            return subprocess.Popen(
                argv, stdin=stdin, stdout=stdout, stderr=pipe, env=self._env, start_new_session=True, pass_fds=held
            )
        except FileNotFoundError:
            message = "`git` is not on PATH. Install it with: apt install git, or brew install git"
            raise Unavailable("program_missing", message, next_action="install_program") from None

    def run(self, *arguments: str, stdin: str = "", ok: tuple[int, ...] = (0,)) -> str:
        """Run git and return its output. Raise `Refused` unless its exit code is in `ok`."""
        done = self.attempt(*arguments, stdin=stdin)
        if done.code not in ok:
            raise self.failure(next(word for word in arguments if word != "-c" and "=" not in word), done)
        return done.out

    def failure(self, command: str, done: GitResult) -> Refused:
        """Build the error for a git command that failed."""
        message = f"`git {command}` failed in {self.folder}: {done.err[-1000:] or f'exit code {done.code}'}"
        return Refused("git_failed", message, next_action="inspect_repository")

    def line(self, *arguments: str, stdin: str = "") -> str:
        """Run git and return its output without the final newline."""
        return self.run(*arguments, stdin=stdin).removesuffix("\n")

    def names(self, *arguments: str, stdin: str = "", ok: tuple[int, ...] = (0,)) -> list[str]:
        """Run a command that was given `-z`, and return its fields."""
        return self.run(*arguments, stdin=stdin, ok=ok).split("\0")[:-1]

    def start_of(self, most: int, *arguments: str) -> tuple[bytes, bool]:
        """Run a read-only command, and return the first `most` bytes of its output and whether there was more."""
        with self._start(arguments, []) as process:
            assert process.stdout
            out = process.stdout.read(most + 1)
            if len(out) > most:
                process.kill()
            elif (err := process.communicate()[1]) and process.returncode:
                raise self.failure(arguments[0], GitResult(process.returncode, "", err.decode(errors="replace")))
        return out[:most], len(out) > most

    def path(self, name: str) -> str:
        """Return the path of one of git's own files, such as `index`."""
        return self.line("rev-parse", "--path-format=absolute", "--git-path", name)

    @cached_property
    def common_folder(self) -> str:
        """The `.git` folder that all of the repository's checkouts share."""
        return self.line("rev-parse", "--path-format=absolute", "--git-common-dir")

    def find_admin_folder(self, worktree: str) -> str | None:
        """Return the folder in `.git/worktrees` that belongs to a worktree, even if that is missing or damaged."""
        parent = os.path.join(self.common_folder, "worktrees")
        for name in os.listdir(parent) if os.path.isdir(parent) else ():
            with suppress(OSError), open(os.path.join(parent, name, "gitdir"), "rb") as file:
                link = os.path.join(parent, name, os.fsdecode(file.read()).removesuffix("\n"))
                if os.path.realpath(os.path.dirname(link)) == worktree:
                    return os.path.join(parent, name)
        return None

    def find_object_kinds(self, ids: Iterable[str]) -> dict[str, str]:
        """Return `commit`, `tree`, `blob` or `tag` for each of these object ids that the repository has."""
        asked = "".join(f"{name}\n" for name in ids if name)
        lines = self.run("cat-file", "--batch-check=%(objectname) %(objecttype)", stdin=asked).splitlines()
        return {name: kind for name, kind in map(str.split, lines) if kind != "missing"}

    def resolve(self, revision: str, kind: str = "commit") -> str | None:
        """Return the object id of a revision, or None if there is no such object."""
        asked = f"{revision}^{{{kind}}}"
        return self.run("rev-parse", "--quiet", "--verify", "--end-of-options", asked, ok=(0, 1)).strip() or None

    def branch(self) -> str | None:
        """Return the branch that is checked out, or None if HEAD is detached."""
        return self.run("symbolic-ref", "--quiet", "HEAD", ok=(0, 1)).strip().removeprefix("refs/heads/") or None

    def branches(self) -> dict[str, str]:
        """Return the tip of each local branch, by name."""
        lines = self.run("for-each-ref", "--format=%(refname:lstrip=2) %(objectname)", "refs/heads/").split("\n")
        return {name: tip for name, _, tip in (line.rpartition(" ") for line in lines if line)}

    def is_ancestor(self, older: str, newer: str) -> bool:
        """Return whether `older` is an ancestor of `newer`. A commit that git does not have is not one."""
        return self.attempt("merge-base", "--is-ancestor", "--end-of-options", older, newer).code == 0

    def merge_base(self, one: str, other: str) -> str | None:
        return self.run("merge-base", "--end-of-options", one, other, ok=(0, 1)).strip() or None

    def changed(self, old: str, new: str, *filters: str) -> list[str]:
        """Return the paths that differ between two commits or trees. A rename gives both of its names."""
        options = ("-r", "-z", "--name-only", "--no-renames", "--ignore-submodules=none")
        return self.names("diff-tree", *options, *filters, "--end-of-options", old, new, "--")

    def compare(self, old: str, new: str) -> list[TreeChange]:
        """Like `changed`, with each path's modes and object ids."""
        fields = self.names("diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=none", old, new, "--")
        pairs = zip(fields[::2], fields[1::2], strict=True)
        return [TreeChange._make([*facts[1:].split()[:4], path]) for facts, path in pairs]

    def status(self, *, untracked: bool = True, inside_submodules: bool = True) -> list[FileChange]:
        listed = f"--untracked-files={'all' if untracked else 'no'}"
        submodules = f"--ignore-submodules={'none' if inside_submodules else 'dirty'}"
        entries = self.names("status", "--porcelain", "-z", "--no-renames", submodules, listed)
        return [FileChange(entry[:2], entry[3:]) for entry in entries]

    def merge_trees(self, ours: str, theirs: str) -> tuple[str, list[str]]:
        """Try a merge of two commits, and return the tree and the paths that conflict.

        No index, ref or file is touched.
        """
        done = self.attempt("merge-tree", "--write-tree", "-z", "--name-only", ours, theirs)
        if done.code not in (0, 1) or not done.out:
            raise self.failure("merge-tree", done)
        listed, _, notes = done.out.partition("\0\0")
        tree, *paths = listed.rstrip("\0").split("\0")
        # A file that meets a folder is moved to `NAME~COMMIT`.
        paths = sorted({re.sub(r"~[0-9a-f]{40,64}$", "", path) for path in paths})
        # Some conflicts, such as a folder renamed two ways, leave no path unmerged; git's note names one.
        return tree, paths or (notes.split("\0")[1:2] or ["."] if done.code else [])

    def list_merged_entries(self, ours: str, theirs: str) -> str:
        """Return what a merge of two commits changes in the index, with its conflicts, for `update-index`."""
        merged = self.run("merge-tree", "--write-tree", "-z", "--no-messages", ours, theirs, ok=(0, 1))
        tree, *stages = merged.rstrip("\0").split("\0")
        entries = [f"{each.new_mode} {each.new_id}\t{each.path}" for each in self.compare(ours, tree)]
        entries += [f"0 {'0' * len(tree)}\t{path}" for _, _, path in (each.partition("\t") for each in stages)]
        return "".join(f"{each}\0" for each in (*entries, *stages))

    def merge(self, branch: str | None, commit: str, *options: str, lock: str | None = None) -> GitResult:
        """Merge into the branch that is checked out, ignoring the merge options in that branch's config."""
        plain = self.identified.configured(f"branch.{branch}.mergeOptions", "")
        return plain.attempt("merge", "--quiet", "--strategy=ort", "--no-overwrite-ignore", *options, commit, lock=lock)

    @cached_property
    def missing_identity(self) -> dict[str, str]:
        """The variables that give Rostra's name to a commit, where git knows none of the user's."""
        missing = [who for who in ("AUTHOR", "COMMITTER") if self.attempt("var", f"GIT_{who}_IDENT").code]
        return {name: value for name, value in IDENTITY.items() if name.split("_")[1] in missing}

    @property
    def identified(self) -> "Git":
        """A `Git` that can commit: under the user's name, or under Rostra's where git knows none."""
        return self.using(**self.missing_identity)

    def commit_tree(self, tree: str, parents: list[str], message: str, sign: bool = False, /, **author: str) -> str:
        """Create a commit that no ref points to yet, and return its id."""
        options = [signing_option(sign), *(word for parent in parents for word in ("-p", parent))]
        return self.identified.using(**author).line("commit-tree", *options, tree, stdin=message.strip() + "\n")

    def commit_trial(self, tree: str, parents: Sequence[str]) -> str:
        """Create a commit that only serves to compare or merge, and never lands. The same input gives the same id."""
        options = (word for parent in parents for word in ("-p", parent))
        # Git walks history by date, so it must not seem older than its parents.
        dates = dict.fromkeys(("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"), "@4000000000 +0000")
        return self.using(**IDENTITY, **dates).line("commit-tree", "--no-gpg-sign", *options, "-m", "Trial", tree)

    def read_blobs(self, ids: Iterable[str]) -> dict[str, bytes]:
        """Return the content of each of these blobs, with one run of git."""
        if not (wanted := list(dict.fromkeys(ids))):
            return {}
        asked = "".join(f"{name}\n" for name in wanted)
        out, blobs = io.BytesIO(os.fsencode(self.run("cat-file", "--batch=%(objectsize)", stdin=asked))), {}
        for name in wanted:
            blobs[name] = out.read(int(out.readline()) + 1)[:-1]
        return blobs

    def measure_blobs(self, ids: Iterable[str]) -> dict[str, int]:
        """Return the size in bytes of each of these blobs."""
        asked = "".join(f"{name}\n" for name in ids)
        lines = self.run("cat-file", "--batch-check=%(objectname) %(objectsize)", stdin=asked) if asked else ""
        return {name: int(size) for name, size in map(str.split, lines.splitlines())}

    def read_file(self, revision: str, path: str) -> str:
        """Return the text of a file in a commit or a tree, or nothing if it has no such file."""
        return self.attempt("cat-file", "blob", f"{revision}:{path}").out

    def list_entries(self, revision: str, *paths: str) -> dict[str, tuple[str, str]]:
        """Return the mode and the object id of each file in a commit or a tree, or of those under `paths`."""
        entries = (entry.partition("\t") for entry in self.names("ls-tree", "-r", "-z", revision, "--", *paths))
        return {path: (facts.split()[0], facts.split()[2]) for facts, _, path in entries}

    def read_commit(self, commit: str) -> tuple[dict[str, str], str]:
        """Return a commit's author, as environment variables for git, and its message."""
        layout = "--format=%an%x00%ae%x00%ad%x00%B"
        name, email, date, message = self.run("log", "-1", "--date=raw", layout, commit, "--").split("\0")
        return {"GIT_AUTHOR_NAME": name, "GIT_AUTHOR_EMAIL": email, "GIT_AUTHOR_DATE": f"@{date}"}, message

    def checkouts(self) -> dict[str, str | None]:
        """Return the branch of every checkout of the repository, by its folder. Ask the project's own `Git`."""
        found: dict[str, str | None] = {}
        for entry in self.run("worktree", "list", "--porcelain", "-z").split("\0\0")[:-1]:
            facts = dict(fact.partition(" ")[::2] for fact in entry.split("\0"))
            folder = facts["worktree"]
            # For a submodule or a `--separate-git-dir`, git lists its own folder in place of the main checkout.
            if not found and "bare" not in facts and not os.path.exists(os.path.join(folder, ".git")):
                folder = self.attempt("rev-parse", "--show-toplevel").out.removesuffix("\n") or folder
            found[folder] = facts.get("branch", "").removeprefix("refs/heads/") or None
        return found
