"""Keeps a member with an assignment from pushing, through the git settings in its environment.

The settings apply only to its project's repository, so a test suite can still push between repositories of its own.
Like roles, this stops mistakes and not a hostile process.
"""

import os
import re

from rostra.engine.context import Context
from rostra.engine.fleet import member_folders
from rostra.engine.fleet.members import Member
from rostra.engine.system import checkout
from rostra.engine.system.files import write_private
from rostra.engine.workspace import worktrees

TRANSPORT = "rostra-workers-cannot-push"
"""Every push is sent to this transport, so git's refusal names the cause."""
# Not GIT_CONFIG_KEY_0: Codex can hide variables with KEY in their name from its commands.
VARIABLE = "GIT_CONFIG_PARAMETERS"


def write_ban(ctx: Context, member: Member) -> dict[str, str]:
    """Write the git settings into the member's folder, and return the variable that makes git read them."""
    if not checkout.is_repository(member.project):
        return {}
    git = worktrees.open_git(ctx, member.project)
    lines = [f'[protocol "{TRANSPORT}"]', "allow = never", f'[url "{TRANSPORT}::"]', 'pushInsteadOf = ""']
    found = git.names("config", "-z", "--get-regexp", r"^remote\..*\.(push)?url$", ok=(0, 1))
    urls = [(*key.removeprefix("remote.").rsplit(".", 1), url) for key, _, url in (e.partition("\n") for e in found)]
    # git ignores `pushInsteadOf` for a remote's `pushurl`, and prefers a longer one of the user's to ours.
    own_push_url = {remote for remote, key, _ in urls if key == "pushurl"}
    lines += [f"insteadOf = {_quote(url)}" for _, key, url in urls if key == "pushurl"]
    for remote in sorted({remote for remote, _, _ in urls} - own_push_url):
        lines += [f"[remote {_quote(remote)}]", f"pushurl = {TRANSPORT}::"]
    path = os.path.join(member_folders.folder(ctx, member), "no-push.gitconfig")
    write_private(path, "\n".join(lines) + "\n")
    folder = re.sub(r"[][*?\\]", r"\\\g<0>", git.line("rev-parse", "--path-format=absolute", "--git-common-dir"))
    pairs = [f"{_enclose(f'includeIf.gitdir:{each}.path')}={_enclose(path)}" for each in (folder, f"{folder}/")]
    return {VARIABLE: " ".join(filter(None, [ctx.env.get(VARIABLE), *pairs]))}


def _quote(text: str) -> str:
    """Quote text for a git config file."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _enclose(text: str) -> str:
    """Quote text for `VARIABLE`, which takes no other form of the shell's quoting."""
    return "'" + text.replace("'", "'\\''") + "'"
