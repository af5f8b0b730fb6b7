"""Whatever happens between a dry run and its execution, what leaves is the expected change, and main has passed."""

import random
from functools import partial

import pytest

from rostra.engine.system.ids import new_id
from tests.lab import crashes
from tests.workspace.ideas import Idea, list_history

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings(crashes.FORK_WARNING)]
ROUNDS = 8


class Play:
    """The worktree writes only `own*` and `bad`, and the operator only `theirs*`, so each file's origin shows."""

    def __init__(self, team, origin, seed):
        self.team, self.lab, self.origin, self.random = team, team.lab, origin, random.Random(seed)
        log = f"git rev-parse HEAD^{{tree}} >> {self.lab.dir}/passed"
        self.lab.configure(f"[workspace]\nvalidate = 'test ! -e bad && {log}'")
        self.lab.write(self.lab.dir / "passed", "")
        self.idea, self.count, self.matrix = Idea(team), 0, crashes.Matrix()
        self.branch = "rostra/idea"
        self.seen, self.outcomes = {"README.md"}, []
        """The files that were part of a confirmed change."""

    def edit(self):
        self.count += 1
        present = sorted(path.name for path in self.idea.path.glob("own*"))
        files = [
            {f"own{self.count}": f"{self.count}\n"},
            *({name: each} for name in present[-1:] for each in (None, f"{self.count}\n")),
        ]
        self.idea.write(self.random.choice(files)).end_turn()

    def spoil_or_mend(self):
        self.idea.write({"bad": None if (self.idea.path / "bad").exists() else "x"}).end_turn()

    def commit(self):
        self.idea.commit().end_turn()

    def undo(self):
        self.idea.call("undo", None)

    def move_target(self):
        self.count += 1
        self.team.commit({f"theirs{self.count}": ""})
        if self.random.random() < 0.5:
            self.lab.git("push", "-q", "origin", "main")

    def disturb(self, most):
        steps = [self.edit, self.edit, self.commit, self.commit, self.undo, self.move_target, self.move_target]
        steps += [self.spoil_or_mend] * (4 if (self.idea.path / "bad").exists() else self.random.random() < 0.5)
        for step in self.random.choices(steps, k=self.random.randint(0, most)):
            print(step.__name__)
            step()

    def read_own(self, revision, cwd=None):
        names = self.lab.git("ls-tree", "--name-only", revision, cwd=cwd).split()
        return {
            name: self.lab.git("show", f"{revision}:{name}", cwd=cwd) for name in names if name[:3] in ("own", "bad")
        }

    def execute(self, verb, **arguments):
        """Kill the command a few times, each at a later point and with more going on in between, then let it end."""
        request = partial(self.idea.call, verb, None, operation_id=new_id("op"), **arguments)
        for _ in range(self.random.choice([0, 0, 1, 3])):
            self.team.ctx.close()
            before = self.team.tip()
            if not self.matrix.kill(request):
                self.matrix.positions.clear()
            yield before
            self.disturb(1 if self.random.random() < 0.3 else 0)
        before, receipt = self.team.tip(), request()
        print(receipt["reason_code"], receipt["message"])
        self.outcomes.append(receipt["reason_code"])
        yield before

    def land(self):
        plan = self.idea.land(None, execute=False)
        files = (path for path in self.idea.path.iterdir() if path.name[:3] in ("own", "bad"))
        shown = {path.name: path.read_text().strip() for path in files}
        if plan["status"] == "blocked":
            return
        self.seen.update(shown)
        self.disturb(2)
        for before in self.execute("integrate", commit=True, expect=plan["change_id"]):
            if self.team.tip() != before:
                assert self.read_own("main") == shown and "bad" not in shown
                assert self.lab.git("rev-parse", "main^{tree}") in (self.lab.dir / "passed").read_text()
                assert set(self.lab.git("diff", "--name-only", before, "main").split()) == set(plan["files"])
                assert {name for name in list_history(self.lab, "main") if name[:6] != "theirs"} <= self.seen
        assert self.outcomes[-1] != "integrated" or self.read_own("main") == shown

    def push(self):
        plan = self.idea.call("push", None, execute=False, branch=self.branch)
        if plan["reason_code"] == "rebuild_differs":
            # The branch has files of an earlier push, which a landing has taken back since.
            self.branch = f"rostra/idea{self.count}"
            plan = self.idea.call("push", None, execute=False, branch=self.branch)
            assert plan["reason_code"] != "rebuild_differs"
        shown = self.read_own("HEAD", self.idea.path)
        if plan["status"] == "blocked":
            return
        self.seen.update(shown)
        self.disturb(2)
        pushed = self.lab.git("for-each-ref", "refs/heads/rostra", cwd=self.origin)
        for _ in self.execute("push", branch=self.branch, expect=plan["change_id"]):
            if (now := self.lab.git("for-each-ref", "refs/heads/rostra", cwd=self.origin)) != pushed:
                pushed, there = now, self.read_own(self.branch, self.origin)
                assert all(there.get(name) == shown.get(name) for name in plan["files"])
                new = list_history(self.lab, f"main..{self.branch}", self.origin)
                assert new <= self.seen, "Neither an unpushed commit of main nor a dropped file"


@pytest.mark.parametrize("seed", [0, 1, 36, *(pytest.param(each, marks=pytest.mark.long) for each in range(2, 36))])
def test_what_leaves_is_the_expected_change(team, origin, seed):
    play = Play(team, origin, seed)
    while len(play.outcomes) < ROUNDS or not {"change_differs", "integrated", "pushed"} <= set(play.outcomes):
        assert play.count < 200, play.outcomes
        play.edit(), play.disturb(3)
        play.random.choice([play.land, play.push])()


@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(each, marks=pytest.mark.long) for each in range(2, 24))])
def test_main_gets_each_files_last_change_however_the_two_merge(team, lab, seed):
    """Each side adds and deletes the same few files, but only one that it has seen the other's last change of."""
    chance, idea = random.Random(seed), Idea(team)
    wanted, unlanded, unmerged = set(), set(), set()
    rare = "pull" if seed % 2 else "merge"
    lab.git("branch", "theirs")
    for number in range(40):
        step = chance.choice(["work", "work", "land", "land", "operate", "operate", "sync", "sync", rare])
        name = chance.choice(["ab", "cd"])
        change = {name: None if name in wanted else name}
        print(step, change)
        if step == "work" and name not in unmerged and (idea.path / name).exists() == (name in wanted):
            idea.commit(change, f"Work {number}")
            wanted ^= {name}
            unlanded.add(name)
        elif step == "operate":
            if name not in unlanded:
                lab.git("rm", name) if name in wanted else lab.git("add", lab.write(name, name))
                wanted ^= {name}
                unmerged.add(name)
            team.commit({f"other{number}": f"{number}"})
        elif step == "land" and unlanded:
            idea.land(None), unlanded.clear()
            assert {each for each in ("ab", "cd") if (lab.repo / each).exists()} == wanted
        elif step == "sync":
            idea.call("sync"), unmerged.clear()
        elif step == "pull":
            lab.git("switch", "-q", "theirs"), team.commit({f"theirs{number}": ""}), lab.git("rebase", "theirs", "main")
        elif step == "merge":
            idea.git("merge", "main"), unmerged.clear()
            # Git knows of no landing under other ids, so its merge may undo later work. The review then shows that.
            wanted = (wanted - unlanded) | {each for each in unlanded if (idea.path / each).exists()}
