"""A guest's worktree as its home should see it, and the changes that come from there."""

from pathlib import Path
from typing import NamedTuple

import msgspec

from rostra.engine.context import Context
from rostra.engine.errors import NotFound
from rostra.engine.fleet import member_folders
from rostra.engine.fleet.members import Member
from rostra.engine.guests import projects
from rostra.engine.hosts import messages
from rostra.engine.system.files import write_private
from rostra.engine.system.git import escape_undecodable
from rostra.engine.workspace.change import open_operations
from rostra.engine.workspace.lifetime import ignored_files
from rostra.engine.workspace.remote import mirroring, states
from rostra.engine.workspace.remote.states import State

MOST_NAMED = 20


class _Notes(msgspec.Struct):
    branch: str | None
    is_pod: bool
    applied: str | None = None


class Reading(NamedTuple):
    snapshot: str
    applied: str | None
    side_branches: dict[str, str]
    left_out: list[str]
    unfinished: str | None


class GuestCheckout:
    def __init__(self, ctx: Context, member: Member, folder: str) -> None:
        """`folder` is for a private index."""
        if not (worktree := mirroring.find_worktree(ctx, member)):
            raise NotFound("folder_missing", f"The folder {member.cwd} does not exist.")
        self._ctx, self._worktree, self._checkout = ctx, worktree, states.Checkout(ctx, worktree, folder)
        self._notes_file, self.git = Path(member_folders.folder(ctx, member), "checkout.json"), self._checkout.git

    def _read_notes(self) -> _Notes:
        return msgspec.json.decode(self._notes_file.read_bytes(), type=_Notes)

    def _save_notes(self, notes: _Notes) -> None:
        write_private(str(self._notes_file), msgspec.json.encode(notes).decode())

    def begin(self, asked: messages.Start) -> None:
        """Give a new worktree, which has the snapshot's files, its branches and any open merge."""
        for name, tip in asked.side_branches.items():
            self.git.attempt("branch", "--no-track", "--", name, tip)
        if asked.branch:
            self.git.run("update-ref", f"refs/heads/{asked.branch}", "HEAD")
            self.git.run("symbolic-ref", "HEAD", f"refs/heads/{asked.branch}")
        state = states.parse(self.git, asked.snapshot)
        self._checkout.write(state._replace(heads=state.heads[:1]), state)
        self._save_notes(_Notes(asked.branch, asked.project.is_pod))

    def _find_left_tip(self, notes: _Notes) -> str | None:
        """Return the tip of the guest's own branch if HEAD lacks it, as during a rebase or on another branch."""
        tip = notes.branch and self.git.resolve(f"refs/heads/{notes.branch}")
        is_moving = open_operations.find_open(self.git) in ("rebase", "bisect")
        return tip if tip and (is_moving or not self.git.is_ancestor(tip, "HEAD")) else None

    def read(self) -> Reading:
        """Read the worktree. While HEAD has left its own branch, that branch is its state, and the rest is `away`."""
        git = self.git
        with mirroring.hold_lock(self._ctx, self._worktree):
            notes, state = self._read_notes(), self._checkout.read()
            side, unfinished = self._list_side_branches(notes) if notes.is_pod else {}, None
            if tip := self._find_left_tip(notes):
                side, unfinished = (
                    side | {mirroring.AWAY: state.commit(git)},
                    f"HEAD has left the branch {notes.branch}",
                )
                state = State(git.line("rev-parse", f"{tip}^{{tree}}"), (tip,))
            if (command := open_operations.find_open(git)) not in (None, "merge"):
                unfinished = f"`git {command}` is not finished"
        left_out = [escape_undecodable(name) for name in self._checkout.list_left_out()[:MOST_NAMED]]
        return Reading(state.commit(git), notes.applied, side, left_out, unfinished)

    def list_ignored(self) -> list[str]:
        return [escape_undecodable(name) for name in ignored_files.list_written(self._ctx, self._worktree)[:MOST_NAMED]]

    def _list_side_branches(self, notes: _Notes) -> dict[str, str]:
        """Return what would end with a pod: its stashes, and the branches that its agent has made or moved."""
        sent = projects.list_sent_branches(self.git)
        found = {f"stash-{each[:7]}": each for each in self.git.run("stash", "list", "--format=%H").split()}
        for name, tip in self.git.branches().items():
            if name != notes.branch and sent.get(name) != tip:
                found[projects.MOVED + name if name in sent else name] = tip
        return {name: tip for name, tip in found.items() if name == escape_undecodable(name)}

    def apply(self, update: messages.Update) -> None:
        """Merge the home's changes in, unless that must wait. The home then sends them again."""
        git = self.git
        with mirroring.hold_lock(self._ctx, self._worktree):
            states.add_objects(git, update.pack, is_trusted=True)
            projects.set_branches(git, update.branches)
            notes, now, from_home = self._read_notes(), self._checkout.read(), states.parse(git, update.snapshot)
            base = states.parse(
                git, notes.applied if notes.applied and notes.applied != update.applied else update.base
            )
            is_busy = self._find_left_tip(notes) or open_operations.find_open(git) not in (None, "merge")
            # Only the home merges commits, so that there is one such merge.
            if not (is_busy or states.has_diverged(git, base, from_home, now)):
                self._checkout.write(now, states.merge(git, base, from_home, now)[0])
                self._save_notes(msgspec.structs.replace(notes, applied=update.snapshot))
