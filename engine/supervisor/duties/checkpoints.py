"""Takes a checkpoint of each worktree whose agent has ended a turn."""

import os
from contextlib import suppress

from rostra.engine.context import Context
from rostra.engine.errors import RostraError
from rostra.engine.fleet import idle_check, state_rules
from rostra.engine.fleet.members import LIVE, MEMBERS, Member
from rostra.engine.supervisor.duties import BaseDuty
from rostra.engine.system.timestamp_files import seconds_since_touch
from rostra.engine.system.tmux import Pane
from rostra.engine.workspace import turns
from rostra.engine.workspace.checkpoint import checkpoint_timing
from rostra.engine.workspace.worktrees import WORKTREES, Worktree

_SIGNS = f"""SELECT worktrees.id, group_concat(
        printf('%s %s %s %s', members.state_since, progress_at, editor = 'draft',
            (SELECT count(*) FROM items WHERE member_id = members.id AND stage != 'done'))), group_concat(members.id)
    FROM present_worktrees AS worktrees JOIN members ON members.project = worktrees.project
        AND instr(cwd || '/', path || '/') = 1
    WHERE kind = 'work' AND worktrees.state = 'ready' AND (members.{LIVE} OR members.state_since >
        (SELECT max(at) FROM checkpoints WHERE worktree_id = worktrees.id))
    GROUP BY worktrees.id"""
"""For each worktree that is or was lately in use, all that changes in its members' rows when a turn begins or ends."""


class Duty(BaseDuty):
    period = 0.5

    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self._version: object = None
        self._signs: dict[str, str] = {}
        self._handled: dict[str, object] = {}
        self._recordless: list[tuple[str, Member]] = []
        self._panes: dict[str, Pane] = {}

    def tick(self) -> bool:
        if (version := self.ctx.store.value("PRAGMA data_version")) != self._version:
            self._read_store()
            self._version = version
        output = self._read_output_times()
        for key, sign in self._signs.items():
            if self._handled.get(key) != (now := (sign, output.get(key, 0))):
                self._handled[key] = now
                if (worktree := WORKTREES.get(self.ctx.store, key)) and os.path.isdir(worktree.path):
                    # The worktree's row shows a failure.
                    with suppress(RostraError, OSError):
                        self._catch_up(worktree, now[1])
        return False

    def _read_store(self) -> None:
        rows = self.ctx.store.rows(_SIGNS)
        self._signs = {row[0]: row[1] for row in rows}
        self._handled = {key: self._handled.get(key) for key in self._signs}
        homes = {member_id: row[0] for row in rows for member_id in row[2].split(",")}
        idle = MEMBERS.select(self.ctx.store, "state = 'idle' AND cwd != project") if rows else []
        self._recordless = []
        for member in idle:
            with suppress(RostraError):
                if member.id in homes and not self.ctx.backend(member.backend).records:
                    self._recordless.append((homes[member.id], member))

    def _read_output_times(self) -> dict[str, int]:
        """Return, by worktree, when an idle agent that keeps no record last printed. Silence costs no call to tmux."""
        unsure = [member for _, member in self._recordless if not self._is_silent(member)]
        for socket in {member.socket for member in unsure}:
            with suppress(RostraError):
                panes = self.ctx.tmux(socket).panes()
                self._panes |= {each.id: pane for each in unsure if (pane := state_rules.own_pane(each, panes))}
        return {key: pane.activity for key, member in self._recordless if (pane := self._panes.get(member.id))}

    def _is_silent(self, member: Member) -> bool:
        pane = self._panes.get(member.id)
        return bool(pane and pane.pid == member.pane_pid and seconds_since_touch(pane.tty) > idle_check.SILENT_SECONDS)

    def _catch_up(self, worktree: Worktree, output_at: int) -> None:
        living = [member for member in turns.list_members(self.ctx, worktree) if not member.ended]
        # A person who writes a prompt is about to start a turn, and their own edits must not count as part of it.
        composing = any(member.editor == "draft" for member in living)
        checkpoint_timing.catch_up(self.ctx, worktree, edits=composing, output_at=0 if composing else output_at)
