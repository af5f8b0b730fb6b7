"""A worktree's state, as it goes back and forth between two machines."""

import random
from pathlib import Path
from types import SimpleNamespace

import pytest

from rostra.engine.context import Context
from rostra.engine.errors import Refused, Unavailable
from rostra.engine.fleet import record_files
from rostra.engine.hosts.messages import File
from rostra.engine.workspace.remote import states


@pytest.fixture
def sides(lab):
    lab.git("clone", "-q", lab.repo, lab.dir / "far")
    with Context() as ctx:
        folders = {lab.repo: lab.tmp, lab.dir / "far": lab.home}
        yield [
            states.Checkout(ctx, SimpleNamespace(path=str(top), copied=()), str(own)) for top, own in folders.items()
        ]


def carry(source, target, base):
    """Merge one side's changes into the other, and return the state that they came from."""
    theirs = source.read()
    states.add_objects(target.git, states.pack_objects(source.git, [theirs.commit(source.git)]), is_trusted=False)
    target.write(ours := target.read(), states.merge(target.git, base, ours, theirs)[0])
    return theirs


def read_files(side):
    top = Path(side.git.folder)
    return {path.name: path.read_text() for path in top.iterdir() if path.is_file()}


@pytest.mark.parametrize("seed", range(4))
def test_what_either_side_changes_ends_up_on_both(lab, sides, seed):
    chance, base, expected = random.Random(seed), sides[0].read(), read_files(sides[0])
    for step in range(8):
        for side, names in zip(sides, (pool := chance.sample("abcdef", 6), pool[3:]), strict=True):
            for name in names[: chance.randrange(4)]:
                if name in expected and chance.random() < 0.3:
                    Path(side.git.folder, name).unlink(), expected.pop(name)
                else:
                    expected[name] = Path(lab.write(Path(side.git.folder, name), f"{step}\n")).read_text()
        source, target = chance.sample(sides, 2)
        if chance.random() < 0.5:
            lab.run(
                "sh",
                "-c",
                "git add -A; git commit -qm Step --allow-empty",
                cwd=(last := chance.choice(sides)).git.folder,
            )
            head = last.git.resolve("HEAD")
        else:
            head = base.heads[0]
        base = carry(target, source, carry(source, target, base))
        assert read_files(source) == read_files(target) == expected
        assert source.read() == target.read() == base and base.heads == (head,)
        assert all(each.code in ("??", " M", " D") for each in target.git.status())


def test_a_large_file_that_is_added_stays_on_both_sides(lab, sides):
    home, far = sides
    base = home.read()
    lab.run("truncate", "-s", "22000000", lab.dir / "far/big")
    assert far.read() == base and far.list_left_out() == ["big"]
    far.git.run("add", "big")
    carry(home, far, carry(far, home, base))
    assert (lab.dir / "far/big").exists() and home.git.status() == [("A ", "big")]


def test_a_file_that_is_added_by_force_stays_on_both_sides_and_is_staged(lab, sides):
    home, far = sides
    base = home.read()
    lab.write(lab.dir / "far/.gitignore", "*.log\n"), lab.write(lab.dir / "far/other.log", "")
    for text in ("one", "two"):
        lab.write(lab.dir / "far/kept.log", text), far.git.run("add", "-f", "kept.log")
        base = carry(home, far, carry(far, home, base))
        assert read_files(far)["kept.log"] == read_files(home)["kept.log"] == text
    assert {each.path for each in home.git.status()} == {".gitignore", "kept.log"}
    (lab.dir / "far/kept.log").unlink()
    carry(far, home, base)
    assert sorted(read_files(home)) == [".gitignore", "README.md"] and home.git.status() == [("??", ".gitignore")]


def test_what_an_amend_takes_out_stays_out(lab, sides):
    home, far = sides
    lab.run("sh", "-c", "touch oops; git add .; git commit -qm Work", cwd=far.git.folder)
    base = carry(far, home, home.read())
    lab.run("sh", "-c", "touch mine; git add .; git commit -qm Mine")
    lab.run("sh", "-c", "git rm -q oops; git commit -q --amend --allow-empty -m Work", cwd=far.git.folder)
    carry(far, home, base)
    assert lab.git("ls-tree", "--name-only", "HEAD").split() == ["README.md", "mine"] and not home.git.status()


@pytest.mark.parametrize("commits", [False, True])
def test_only_the_lines_that_both_have_changed_give_way(lab, sides, commits):
    home, far = sides
    (
        lab.write("list", "1\n2\n3\n4\n5\n6\n"),
        lab.write("gone", "a\n"),
        lab.run("sh", "-c", "git add .; git commit -qm List"),
    )
    base = carry(home, far, far.read())
    for side, script in (
        (home, "sed -i 's/1/ours/; s/6/too/' list; echo b > gone"),
        (far, "sed -i s/1/theirs/ list; rm gone"),
    ):
        lab.run("sh", "-c", script + "; git commit -qam Own" * commits, cwd=side.git.folder)
    ours, theirs = home.read(), far.read()
    carry(home, far, carry(far, home, base))
    assert states.merge(home.git, base, ours, theirs)[1] == ["gone", "list"]
    assert read_files(home) == read_files(far) == {"README.md": "lab\n", "list": "theirs\n2\n3\n4\n5\ntoo\n"}
    assert all(far.git.is_ancestor(each.heads[0], "HEAD") for each in (ours, theirs))
    assert bool(far.git.status()) != commits


def test_another_machine_can_write_neither_into_git_nor_out_of_a_folder(lab, sides):
    home, far = sides
    blob = far.git.line("hash-object", "-w", "--stdin", stdin="[core]\n")
    inner = far.git.line("mktree", stdin=f"100644 blob {blob}\tconfig\n")
    snapshot = far.read()._replace(tree=far.git.line("mktree", stdin=f"040000 tree {inner}\t.git\n")).commit(far.git)
    with pytest.raises(Refused, match="hasDotgit"):
        states.add_objects(home.git, states.pack_objects(far.git, [snapshot]), is_trusted=False)
    for name in ("../out.jsonl", f"{lab.dir}/out.jsonl", "a/../../out.jsonl"):
        with pytest.raises(Unavailable):
            record_files.write_parts(str(lab.tmp), [File(name, b"x")])
    assert not (lab.dir / "out.jsonl").exists()
