"""A repository in a random awkward state, in which an operator, some agents and Rostra's verbs take random steps.

Each write adds a unique word, and no one but Rostra ever removes one. So a word that is gone was lost by Rostra.
"""

import os
import random
import re
import shutil
from pathlib import Path

from rostra.engine.workspace.checkpoint import checkpoints
from rostra.engine.workspace.lifetime import creation
from tests.lab import fleet
from tests.workspace import layouts
from tests.workspace.team import Team, call, files_in
from tests.workspace.test_batches_and_reverts import submit

VALIDATE = "test ! -e bad && git rev-parse HEAD^{tree} >> $LAB_DIR/passed"
WORD = re.compile(r"word-[a-z0-9]+-\d+-")
OFFLINE = "test ! -e $LAB_DIR/offline && cat"


class World:
    def __init__(self, lab, seed):
        self.lab, self.random, self.main = lab, random.Random(seed), lab.repo
        self.places = {}
        """The file that each word was written to."""
        self.given_up, self.dropped, self.present, self.removed = set(), set(), {}, {}
        self.landings = 0
        layouts.arrange(lab, layout := layouts.LAYOUTS[seed % len(layouts.LAYOUTS)])
        print("layout", layout)
        lab.configure(f"[workspace]\ncopy = ['.env']\nvalidate = '{VALIDATE}'")
        files = {".gitignore": ".env\n*.log\nbuild/\n", ".gitattributes": "*.nb filter=strip\n*.big filter=large\n"}
        for name, text in (files | dict.fromkeys(("shared", "conf", "a.nb", "z.big", "build/kept"), "0\n")).items():
            lab.write(name, text)
        filters = {"strip.clean": "sed /^output/d", "large.smudge": OFFLINE, "large.clean": "cat"}
        for name, value in (filters | {"large.required": "true"}).items():
            lab.git("config", f"filter.{name}", value)
        if self.random.random() < 0.6:
            lab.git("-c", "protocol.file.allow=always", "submodule", "add", lab.make_repo(lab.dir / "lib"), "vendor")
        self.sh(self.main, "ln -s shared link && git add -f . && git commit -qm Begin && echo the-secret > .env")
        self.first, self.team = lab.git("rev-parse", "HEAD"), Team(lab)
        self.add_worktree(), self.add_worktree()

    def sh(self, folder, command):
        """Run a person's or an agent's command, which git may well refuse."""
        return self.lab.run("sh", "-c", command, cwd=folder, check=False).stdout

    def write(self, folder, name, before=""):
        word, path = f"word-{folder.name}-{len(self.places)}-", folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a") as file:
            file.write(f"{before}{word}\n")
        self.places[word] = path

    def read_words(self, revision, folder=None, paths=""):
        return set(WORD.findall(self.sh(folder or self.main, f"git grep -h word- {revision} -- {paths}")))

    def add_worktree(self):
        (self.lab.dir / "offline").unlink(missing_ok=True)
        ctx, name = self.team.ctx, f"w{len(self.present) + len(self.removed)}"
        self.present[name] = creation.create_worktree(ctx, creation.plan_worktree(ctx, ctx.project, name, "main"))
        checkpoints.take_checkpoint(ctx, self.present[name], "start")

    def step(self):
        if not self.present or self.random.random() < 0.05:
            self.add_worktree()
        name = self.random.choice(sorted(self.present))
        for _ in range(self.random.randint(1, 2)):
            self.edit(Path(self.present[name].path))
        if self.random.random() < 0.5:
            self.act_as_operator()
        verbs = ["commit", "sync", "check", "clean", "discard", "undo", "batch", "land", "land", "land", "integrate"]
        verbs += ["undo a turn"] * 2
        self.run_verb(name, self.random.choice(verbs))
        if name in self.present and self.random.random() < 0.3:
            self.run_verb(name, self.random.choice(["sync", "clean"]))
        if self.removed and self.random.random() < 0.4:
            self.restore(self.random.choice(sorted(self.removed)))

    def edit(self, folder):
        """Do what an agent might. The operator does some of it too."""
        kinds = ["new", "new", "commit", "tracked", "hidden", "stripped", "ignored", "submodule", "staged", "stash"]
        kinds += ["commit", "bad", "open", "resolve", "link", "copied", "nested"] * (folder != self.main)
        kind, vendor = self.random.choice(kinds), folder / "vendor"
        print(folder.name, kind)
        if kind in ("new", "commit", "staged", "stash"):
            self.write(folder, name := f"{folder.name}-{len(self.places)}")
            self.sh(folder, "true" if kind == "new" else f"git add {name}")
            self.sh(folder, {"commit": f"git commit -qm Own {name}", "stash": f"git stash -q -- {name}"}.get(kind, ":"))
        elif kind == "tracked":
            self.write(folder, self.random.choice(["shared", "conf", "z.big", "build/kept", "a.nb"]))
        elif kind == "hidden":
            self.sh(folder, f"git update-index {self.random.choice(['--skip-worktree', '--assume-unchanged'])} conf")
            self.write(folder, "conf")
        elif kind == "stripped":
            self.write(folder, "a.nb", before="output ")
            self.sh(folder, "git add a.nb")
        elif kind in ("ignored", "copied", "nested"):
            self.write(folder, {"copied": ".env", "nested": "build/own/file"}.get(kind) or "build/out.log")
            if kind == "nested":
                self.sh(folder / "build/own", "git init -q && git add . && git commit -qm Own")
        elif kind == "submodule" and (vendor / ".git").exists() and not vendor.is_symlink():
            self.write(folder, "vendor/README.md")
            self.sh(vendor, self.random.choice([":", "git stash -q", "git commit -qam Own && git tag -f v1"]))
        elif kind == "bad":
            self.sh(folder, "test -e bad && rm bad || touch bad")
        elif kind == "open":
            starts = ["git rebase main", "git merge main", "git bisect start"]
            before = self.list_missing_from(folder / "a.nb")
            self.sh(folder, f'test -z "$(git status --porcelain)" && {self.random.choice(starts)}')
            # The agent's own git overwrites what a filter hides from it.
            self.given_up |= self.list_missing_from(folder / "a.nb") - before
        elif kind == "resolve":
            self.sh(folder, "sed -i -E '/^(<<<<<<<|=======|>>>>>>>)/d' shared conf z.big a.nb build/kept")
            self.sh(folder, "git add -u; GIT_EDITOR=true git rebase --continue; git bisect reset")
        elif kind == "link":
            self.replace_by_link(folder)

    def replace_by_link(self, folder):
        vendor = folder / "vendor"
        if vendor.is_dir() and not any(path.is_relative_to(vendor) for path in self.places.values()):
            self.sh(folder, "git rm -q --cached vendor")
            shutil.rmtree(vendor)
            vendor.symlink_to("README.md")
        else:
            self.sh(folder, f"ln -s {self.main} outside.log")

    def act_as_operator(self):
        kind = self.random.choice(["edit", "edit", "commit", "commit", "drop", "drop", "reword", "offline"])
        print("operator", kind)
        if kind == "edit":
            self.edit(self.main)
        elif kind == "commit":
            self.write(self.main, name := self.random.choice(["shared", f"repo-{len(self.places)}"]))
            self.sh(self.main, f"git add -u; git add {name}; git commit -qm Mine")
        elif kind == "offline":
            (self.lab.dir / "offline").touch()
        elif self.team.tip() != self.first and not (self.lab.dir / "offline").exists():
            before = self.read_words("main"), self.read_words("main", paths="'repo-*'")
            self.sh(self.main, "git reset -q --keep HEAD~" if kind == "drop" else "git commit -q --amend -om Reworded")
            after = self.read_words("main")
            self.given_up |= {word for word in before[0] - after if word.startswith("word-repo-")}
            self.dropped |= before[1] - after
            # `git reset` overwrites what a filter hides from git.
            self.given_up |= self.list_missing_from(self.main / "a.nb")

    def list_missing_from(self, file):
        return {word for word, path in self.places.items() if path == file and word not in file.read_text()}

    def run_verb(self, name, verb):
        """Run one of Rostra's verbs, and check what it did to the target and to the operator's checkout."""
        folder, tip, files = Path(self.present[name].path), self.team.tip(), files_in(self.main)
        receipt = self.call_verb(name, verb)
        print(name, verb, "->", receipt["reason_code"], receipt["message"])
        assert receipt["reason_code"] != "internal_error"
        if self.team.tip() == tip:
            assert files_in(self.main) == files
        else:
            assert verb in ("land", "integrate", "batch")
            self.check_landing(tip)
        if verb in ("land", "integrate") and receipt["status"] in ("ok", "warning"):
            own = {word for word in self.read_words("HEAD", folder) if word.startswith(f"word-{name}-")}
            assert own <= self.read_words("main")
        if not folder.exists():
            self.removed[name] = self.present.pop(name)
        if self.random.random() < 0.5:
            (self.lab.dir / "offline").unlink(missing_ok=True)

    def call_verb(self, name, verb):
        if verb == "batch":
            (self.lab.dir / "offline").unlink(missing_ok=True)
            number, results = len(self.places), [{"bad": ""}] * (self.random.random() < 0.5)
            results += [{f"task-{number}-{n}": str(self.random.random())} for n in range(2 - len(results))]
            tasks = [submit(self.team, f"t{self.random.getrandbits(32)}", files) for files in results]
            return fleet.call("task land", None, task=tasks)
        if verb == "undo a turn":
            return self.undo_turn(name)
        strategy = self.random.choice(["rebase", "merge"])
        options = {"commit": {"message": "Work"}, "land": {"commit": True, "strategy": strategy}, "undo": {"to": 0}}
        return call("integrate" if verb == "land" else verb, None, target=name, **options.get(verb, {}))

    def undo_turn(self, name):
        """Let the agent take a turn and the person edit after it. An undo must leave all of the person's words."""
        worktree, folder = self.present[name], Path(self.present[name].path)
        checkpoints.take_checkpoint(self.team.ctx, worktree, "edits")
        self.lab.write(folder / "of-the-turn", str(len(self.places)))
        checkpoints.take_checkpoint(self.team.ctx, worktree, "turn", always=True)
        for file in self.random.sample(["shared", "mine", "dev.log", "of-the-turn"], 2):
            self.write(folder, file)
        before = set(WORD.findall(self.sh(folder, "grep -rhI word- .")))
        receipt = call("undo", None, target=name)
        assert before <= set(WORD.findall(self.sh(folder, "grep -rhI word- .")))
        return receipt

    def check_landing(self, before):
        self.landings += 1
        self.lab.git("merge-base", "--is-ancestor", before, "main")
        assert self.lab.git("rev-parse", "main^{tree}") in (self.lab.dir / "passed").read_text().split()
        assert not self.dropped & self.read_words("main")

    def restore(self, name):
        print(name, "restore")
        call("restore", name=name)
        self.present[name] = self.removed.pop(name)

    def check_nothing_is_lost(self):
        """Collect git's garbage, restore every worktree, and look for each word in the files and in the objects."""
        (self.lab.dir / "offline").unlink(missing_ok=True)
        collect = "git reflog expire --expire=now refs/heads/main HEAD; git gc -q --prune=now"
        self.sh(self.main, f"{collect}; git submodule -q foreach 'git gc -q --prune=now'")
        for name in sorted(self.removed):
            self.restore(name)
        dump = "git cat-file --batch-all-objects --batch | grep -aE 'word-|the-secret'"
        found = self.sh(self.main, dump)
        for folder, _, names in os.walk(self.lab.dir):
            if "HEAD" in names and os.path.isdir(f"{folder}/objects"):
                found += self.sh(folder, f"GIT_DIR=. GIT_WORK_TREE=. {dump}")
            if os.path.isdir(f"{folder}/pack") and "/snapshots/" in folder:
                found += self.sh(self.main, f"GIT_OBJECT_DIRECTORY={folder} {dump}")
        assert "the-secret" not in found
        found += self.sh(self.lab.dir, "grep -rhI word- . --exclude='store.db*' --exclude-dir=tmp")
        lost = self.places.keys() - WORD.findall(found) - self.given_up
        assert not lost, {word: self.places[word] for word in lost}
