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
    theirs = source.read(base.tree)
    states.add_objects(target.git, states.pack_objects(source.git, [theirs.commit(source.git)]), is_trusted=False)
    target.write(ours := target.read(base.tree), states.merge(target.git, base, ours, theirs))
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


def test_a_file_that_only_one_side_ignores_is_not_deleted_on_the_other(lab, sides):
    home, far = sides
    lab.write(".git/info/exclude", "notes\n")
    base = home.read()
    for text in ("one", "two"):
        lab.write(lab.dir / "far/notes", text)
        base = carry(home, far, carry(far, home, base))
        assert read_files(far)["notes"] == read_files(home)["notes"] == text
    (lab.dir / "far/notes").unlink()
    carry(far, home, base)
    assert "notes" not in read_files(home)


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
