"""Whatever is done to a stack of pull requests, main gets all of its work, once."""

import random
from itertools import count
from pathlib import Path

import pytest

from rostra.engine.forge import merging
from tests.forge.work import attend, clone, commit, make_worktree, push_as_colleague
from tests.lab.fleet import call

pytestmark = [pytest.mark.usefixtures("unsupervised"), pytest.mark.slow]
NAMES = ("one", "two", "three")


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(merging, "ASK_PAUSES", (0,))


class Stack:
    """Three worktrees, each on the one before. Each has a file of its own, and a line of a file that they share."""

    has_colleague = False

    def __init__(self, lab, site):
        self.lab, self.site, self.open, self.folders, self.numbers = lab, site, list(NAMES), {}, count()
        self.expected, base = {"README.md": "lab\n", "shared": "".join(f"{n}\n" for n in range(12))}, "main"
        commit(lab, lab.repo, self.expected), lab.git("push", "-q")
        for number, name in enumerate(NAMES, 3):
            files = {name: "0\n", "shared": self.expected["shared"].replace(f"{number}\n", f"{name}\n")}
            self.folders[name], base = make_worktree(lab, name, files, name.title(), base=base), f"rostra/{name}"
            self.expected |= files
            call("pr create", target=name)

    def call(self, verb, name=None, **more):
        receipt = call(verb, None, **more, **({"target": name} if name else {}))
        print(verb, name, more, receipt["reason_code"], receipt["message"])
        assert "unpushed_target" not in receipt.get("warnings", ())
        if receipt["reason_code"] == "sync_conflicts":
            assert self.has_colleague, "only a branch that could not be rebuilt may conflict"
            for path in receipt["files"]:
                side = "--ours" if path in (name, "shared") else "--theirs"
                self.lab.git("checkout", side, path, cwd=self.folders[name])
            call("workspace commit", target=name, message="Resolve")
        return receipt

    def commit(self, name):
        print(f"commit {name}")
        self.expected[name] += f"{next(self.numbers)}\n"
        commit(self.lab, self.folders[name], {name: self.expected[name]})

    def push_as_colleague(self, name=None):
        print(f"colleague {name}")
        self.has_colleague |= bool(name)
        self.expected[path := f"c{next(self.numbers)}"] = "1\n"
        push_as_colleague(self.lab, f"rostra/{name}" if name else "main", {path: "1\n"})

    def propose(self, name):
        """Push, and do what a refusal advises."""
        code = self.call("pr create", name)["reason_code"]
        if code == "remote_has_other_commits":
            self.call("workspace sync", name, source="pushed")
            code = self.call("pr create", name)["reason_code"]
        if code == "needs_unpushed_commit":
            self.propose(NAMES[NAMES.index(name) - 1]), self.call("workspace sync", name)
            code = self.call("pr create", name)["reason_code"]
        assert code == "pull_request_found"

    def merge_bottom(self, method, by_hand=False):
        self.propose(name := self.open.pop(0))
        attend()
        if self.site.pulls[self.site.pull(NAMES.index(name) + 1)["number"]]["mergeable"] == "CONFLICTING":
            self.call("workspace sync", name), self.propose(name)
        attend(), self.call("pr show", name)
        assert self.site.pulls[NAMES.index(name) + 1]["baseRefName"] == "main"
        if by_hand:
            print(f"{method} {name} by hand")
            self.site.merge_by_hand(NAMES.index(name) + 1, method)
        else:
            assert self.call("pr merge", name, method=method, base="main").get("merged")

    def finish(self):
        while self.open:
            self.merge_bottom("squash")
        found = {each.name: each.read_text() for each in Path(clone(self.lab)).iterdir() if each.is_file()}
        assert found == self.expected


@pytest.mark.parametrize("seed", [1, 2, *(pytest.param(each, marks=pytest.mark.long) for each in range(3, 31))])
def test_whatever_is_done_to_a_stack_main_gets_all_of_its_work(lab, github, seed):
    chance, stack = random.Random(seed), Stack(lab, github)
    moves = {
        "commit": stack.commit,
        "push": stack.propose,
        "sync": lambda name: stack.call("workspace sync", name),
        "sync local": lambda name: stack.call("workspace sync", name, source="local"),
        "colleague": stack.push_as_colleague,
        "colleague on main": lambda _: stack.push_as_colleague(),
        "pull": lambda _: stack.call("project sync"),
        "clean": lambda _: stack.call("workspace clean"),
        "poll": lambda _: attend(),
    }
    for _ in NAMES:
        for move in chance.choices(list(moves), [3, 2, 4, 1, 1, 1, 1, 1, 1], k=4):
            moves[move](chance.choice(stack.open))
        stack.merge_bottom(chance.choice(["squash", "squash", "merge"]), by_hand=chance.random() < 0.4)
    stack.finish()


def test_a_grandchild_is_pushed_after_it_took_in_its_rebuilt_parent(lab, github):
    stack = Stack(lab, github)
    stack.merge_bottom("squash"), stack.commit("three"), stack.call("workspace sync", "three")
    assert stack.call("pr create", "three")["reason_code"] == "pull_request_found"
    stack.finish()


def test_a_child_is_pushed_once_it_has_what_a_colleague_pushed(lab, github):
    stack = Stack(lab, github)
    stack.push_as_colleague("two"), stack.merge_bottom("squash")
    stack.call("workspace sync", "two", source="pushed"), stack.call("workspace sync", "two")
    assert stack.call("pr create", "two")["reason_code"] == "pull_request_found"
    stack.finish()


def test_a_child_moves_though_its_parent_was_cleaned_before_the_merge_was_seen(lab, github):
    stack = Stack(lab, github)
    stack.merge_bottom("squash", by_hand=True), stack.call("project sync")
    assert stack.call("workspace clean")["removed"]
    stack.finish()


def test_a_sync_learns_that_the_parent_was_merged_by_hand(lab, github):
    stack = Stack(lab, github)
    stack.merge_bottom("squash", by_hand=True)
    assert stack.call("workspace sync", "two")["message"] == "Merged origin/main into two."
    stack.finish()
