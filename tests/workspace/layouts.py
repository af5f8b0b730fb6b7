"""Rearranges the lab's repository. `lab.repo` stays the operator's checkout of main."""

import os
import shutil

LAYOUTS = ("plain", "bare", "hidden_bare", "separate_git_folder", "submodule")


def arrange(lab, layout):
    """Return the folder that Rostra should take for the project."""
    os.chdir(lab.dir)
    project = lab.repo
    if layout in ("bare", "hidden_bare"):
        project = lab.dir / ("b.git" if layout == "bare" else "around/.bare")
        lab.git("clone", "--quiet", "--bare", lab.repo, project)
        if layout == "hidden_bare":
            lab.write(project.parent / ".git", "gitdir: .bare\n")
        shutil.rmtree(lab.repo)
        lab.git("worktree", "add", lab.repo, "main", cwd=project)
    elif layout == "separate_git_folder":
        lab.git("init", "--quiet", f"--separate-git-dir={lab.dir / 'elsewhere'}")
    elif layout == "submodule":
        (folder := lab.make_repo(lab.dir / "outer") / ".git/modules/repo").parent.mkdir()
        lab.git("init", "--quiet", f"--separate-git-dir={folder}")
        lab.git("config", "core.worktree", lab.repo)
    os.chdir(lab.repo)
    return project
