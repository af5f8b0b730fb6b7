from rostra.engine.workspace import race_entries
from rostra.engine.workspace.checkpoint import checkpoints
from rostra.engine.workspace.race_entries import RaceEntry
from rostra.engine.workspace.radar import summaries
from rostra.engine.workspace.radar.summaries import Summary
from rostra.engine.workspace.worktrees import find_by_path


def after_stop(ctx, lab, worker):
    worktree = find_by_path(ctx, worker["worktree"])
    turn = checkpoints.take_checkpoint(ctx, worktree, "turn", prompt="Round the total.", always=True)
    entry = {"race": "totals", "prompt": "Round the total.", "backend": "standin", "model": "m1"}
    race_entries.add(ctx, [RaceEntry(worktree_id=worktree.id, project=worktree.project, checked=turn.number, **entry)])
    found = {"added": 1, "removed": 0, "uncommitted": True, "conflicts": ["price.py"], "conflicts_with": ["main"]}
    summaries.save_changed(ctx, [Summary(worktree_id=worktree.id, tree=turn.tree, **found)])
