import time

from rostra.engine.forge import records
from rostra.engine.forge.base import Address, Check, Comment, PullFacts, Review
from rostra.engine.workspace import worktrees
from rostra.engine.workspace.landing import pushing


def after_stop(ctx, lab, worker):
    worktree, head = worktrees.find_by_path(ctx, worker["worktree"]), "1" * 40
    address = Address("gitea", "https://git.example.invalid", "owner", "shop")
    where = {"worktree_id": worktree.id, "project": worktree.project, "remote": "origin", "branch": worktree.branch}
    pushing.save_push(ctx, pushing.Push(**where, pushed=head))
    repository = records.store_repository(ctx, worktree.project, address, "R1")
    records.REPOSITORIES.update(ctx.store, repository, login="me", polls=3, answered_at=time.time())
    records.link_issue(ctx, worker["task_id"], address, 7)
    facts = PullFacts(
        number=8,
        url=f"{address.host}/owner/shop/pulls/8",
        title="Round the total",
        body="Closes #7",
        state="closed",
        draft=False,
        head=head,
        head_branch=worktree.branch,
        head_repository=address.full_name,
        base_branch="main",
        mergeable=True,
        checks=[Check(name="tests", state="failed", description="2 failed")],
        reviews=[Review(author="reviewer", state="changes_requested")],
        comments=[Comment(id="c1", author="reviewer", body="Round up.", path="price.py", line=1, standing="writer")],
    )
    fields = {"number": 8, "state": "closed", "facts": facts, "tended": True, "rounds": 1, "sent": ["c1"]}
    records.PULLS.insert(ctx.store, records.draft_pull(repository, worktree, head, **fields))
