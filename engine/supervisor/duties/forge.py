"""Polls and tends pull requests. Each repository has a thread, so that a forge that hangs holds up no other."""

import threading
import time
from contextlib import suppress

from rostra.engine.config import forge_token
from rostra.engine.context import Context
from rostra.engine.errors import RostraError
from rostra.engine.forge import forge_environment
from rostra.engine.forge.records import PULLS, REPOSITORIES, WATCHED, Pull, Repository
from rostra.engine.supervisor.duties import BaseDuty

UNTENDED_SECONDS = 86400
"""How long after its last change a pull request that is not tended keeps the supervisor running."""
# What is under way outlives a duty, which is made anew when the config changes.
_threads: dict[str, threading.Thread] = {}
_receivers: dict[str, forge_token.Receiver] = {}


class Duty(BaseDuty):
    period = 0.5

    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self._seen: dict[str, object] = {}

    def tick(self) -> bool:
        ctx, now = self.ctx, time.time()
        self._take_token()
        sql = f"SELECT repository_id, max(tended), max(changed_at) FROM pull_requests WHERE {WATCHED} GROUP BY 1"
        watched = ctx.store.rows(sql)
        forge_environment.drop_unneeded(ctx)
        for repository_id, tended, _ in watched:
            repository = REPOSITORIES.get(ctx.store, repository_id)
            if not repository or (repository_id in _threads and _threads[repository_id].is_alive()):
                continue
            # Between polls, tending has something to do only after an event, such as the end of a turn.
            seen = tended and ctx.store.value("SELECT max(seq) FROM events")
            if repository.due_at <= now or seen != self._seen.get(repository_id):
                self._seen[repository_id] = seen
                _threads[repository_id] = threading.Thread(target=self._attend, args=(repository,), daemon=True)
                _threads[repository_id].start()
        return any(tended or now - changed_at < UNTENDED_SECONDS for _, tended, changed_at in watched)

    def _take_token(self) -> None:
        if self.ctx.config.forge.kind == "gitea":
            if (pipe := self.ctx.path(forge_token.PIPE)) not in _receivers:
                _receivers[pipe] = forge_token.Receiver(pipe)
            if _receivers[pipe].take_offers():
                from rostra.engine.forge import polling

                polling.retry_now(self.ctx)

    def _attend(self, repository: Repository) -> None:
        with Context(supervisor=True, cwd=repository.project) as ctx:
            ctx.config, ctx.store_path = self.ctx.config, self.ctx.store_path
            attend_repository(ctx, repository)


def attend_repository(ctx: Context, repository: Repository) -> None:
    """Do all that is due for one repository's pull requests."""
    from rostra.engine.forge import merging, opening, polling, tending

    def select(where: str) -> list[Pull]:
        return PULLS.select(ctx.store, f"repository_id = ? AND {where} AND {WATCHED}", repository.id)

    forge_environment.load(ctx, repository.id)
    due = repository.due_at <= time.time()
    for pull in select("state = 'opening'") if due else ():
        with suppress(RostraError):
            opening.settle_intent(ctx, pull)
    polling.poll_if_due(ctx, repository.id)
    if due and select("move_to IS NOT NULL"):
        try:
            with polling.use_forge(ctx, repository) as forge:
                merging.move_marked(ctx, forge, repository.id)
        except RostraError as error:
            polling.note_problem(ctx, repository, f"A stacked pull request was not moved. {error.message}")
    for pull in select("tended AND move_to IS NULL"):
        # A push that failed is tried again only as often as the forge is polled.
        if due or pull.halt_code != "push_failed":
            tending.tend_pull(ctx, pull)
