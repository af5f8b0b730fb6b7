"""Fixed fleets for the dash's snapshots and tests."""

from msgspec.structs import replace

from rostra.engine.accounts.capacity import Capacity
from rostra.engine.fleet import screen_redaction
from rostra.engine.fleet.activity import Activity
from rostra.engine.fleet.remote_fleets import HostView
from rostra.engine.fleet.view import MemberView
from rostra.engine.system.screen import Screen
from rostra.engine.verbs.map import MapResult
from rostra.engine.workspace.listing import WorktreeView
from tests.tui.harness import NOW, Fixed, board, dry_run, receipt
from tests.tui.map.scenes import task

HOSTILE = "[/tmp/x] [@click=app.quit]b[/] \x1b[2J\x1b]0;t\x07 日本語 🎉👩‍💻 \u202e$accent\t" + "long" * 60
RULE = "\x1b[2m" + "─" * 120 + "\x1b[0m"
SCREEN = [
    "\x1b[1m› Rotate the signing keys, and keep the old one valid for a day.\x1b[0m",
    "",
    "• I will add a \x1b[36mprevious\x1b[0m slot to the key ring first, "
    "so that tokens signed a moment ago still verify after the swap.",
    "",
    "\x1b[32m•\x1b[0m \x1b[1mEdited\x1b[0m auth/keys.py (\x1b[32m+4\x1b[0m \x1b[31m-1\x1b[0m)",
    "\x1b[32m•\x1b[0m \x1b[1mRan\x1b[0m pytest tests/auth -q",
    "  \x1b[2m└ 14 passed in 0.82s\x1b[0m",
    "\x1b[32m•\x1b[0m \x1b[1mRan\x1b[0m cat .env",
    "  \x1b[2m└ OPENAI_API_KEY=sk-proj-abcdefghijklmnopqrstuvwxyz0123456789\x1b[0m",
    "",
    RULE,
    "  \x1b[1mWould you like to run the following command?\x1b[0m",
    "  $ \x1b[33m./manage.py rotate-keys --keep 24h\x1b[0m",
    "",
    "\x1b[36m› 1. Yes, proceed\x1b[0m",
    "  2. No, and say what to do differently",
    "  \x1b[2mesc to cancel" + " " * 88 + "29% context left\x1b[0m",
]
DIFF = '''diff --git a/auth/keys.py b/auth/keys.py
index 1..2 100644
--- a/auth/keys.py
+++ b/auth/keys.py
@@ -10,5 +10,8 @@ class KeyRing:
     def rotate(self, keep: float = 0) -> None:
         """Sign with a new key from now on."""
-        self.current = generate()
+        # Tokens signed a moment ago must still verify.
+        self.previous = (self.current, time.time() + keep)
+        self.current = generate(bits=4096)
+        log.info("rotated")
         return None
diff --git a/README.md b/README.md
new file mode 100644
--- /dev/null
+++ b/README.md
@@ -0,0 +1 @@
+Keys rotate daily.
'''


def member(name, state="idle", minutes=2, backend="claude", project="/src/shop", **more):
    fields = {"id": f"mb-{name}", "cwd": project, "branch": "main", "origin": "spawned", "freshness": "CACHED"}
    fields |= {"cpu_pct": 1.0, "memory_bytes": 310 << 20, "account": "work", "permissions": "workspace-write"}
    fields |= {"dialog_id": "dg-5c1f0a77e2"} if state == "waiting" else {}
    since = NOW - 60 * minutes
    return MemberView(name=name, backend=backend, state=state, state_since=since, project=project, **fields | more)


def worktree(name, added=0, removed=0, **more):
    fields = dict.fromkeys(("member", "member_id", "member_state", "task", "task_id", "port"))
    fields |= {"id": f"wt-{name}"}
    fields |= {"path": f"/w/{name}", "project": "/src/shop", "branch": f"rostra/{name}", "target": "main"}
    return WorktreeView(name=name, made_by_hand=False, added=added, removed=removed, **fields | more)


def host(name="buildbox", error=None):
    seen = "STALE" if error else "CACHED"
    return HostView(
        name=name, ssh_target=name, command="", dir=None, freshness=seen, seen_at=NOW, error=error, member_count=1
    )


def fleet(host_error=None):
    used = {"tokens": 142_000, "context_pct": 71.0}
    there = {"host": "buildbox", "freshness": "STALE" if host_error else "CACHED", "project": "/src/docs"}
    members = [
        member("auth-api", "waiting", 4, "codex", task_id="t1", branch="rostra/auth-api", reason="an approval", **used),
        member("billing", "busy", 12, task_id="t2", queued=1, tokens=1_900_000, context_pct=88.0, cpu_pct=37.0),
        member("lead", role="lead", unseen=True, tokens=24_000, context_pct=12.0),
        member("search", "limited", 31, limited_until=NOW + 7500, tokens=96_000, context_pct=48.0),
        member("spike", "exited", 190, cpu_pct=None, memory_bytes=None),
        member("landing", "idle", 0, "opencode", "/src/site", tokens=8_200, context_pct=4.0),
        member("guide", "busy", 1, "opencode", context_pct=9.0, **there),
    ]
    tasks = {"t1": "Rotate keys", "t2": "Invoice PDF"}
    worktrees = [
        worktree("auth-api", 5, 1, uncommitted=True),
        worktree("billing", 80, 9, check="failed"),
        worktree("search", 444, 442, check="passed"),
        worktree("old-idea", 5, 1, conflicts=["cart.py"], conflicts_with=["main"]),
    ]
    members = [replace(it, cwd=f"/w/{it.name}") if it.name in [w.name for w in worktrees] else it for it in members]
    told = [
        Activity("mb-auth-api", "question", "$ ./manage.py rotate-keys --keep 24h · Would you like to run it?"),
        Activity("mb-billing", "tool_call", "Bash: pytest tests/test_pdf.py"),
        Activity("mb-lead", "answer", "Both workers have finished. Shall I integrate?"),
    ]
    return board(
        members=members,
        hosts=[host(error=host_error)],
        tasks=tasks,
        mail={"mb-lead": 1, "operator": 1},
        worktrees=worktrees,
        activities={each.member_id: each for each in told},
    )


def past(minutes, command, state=None, status="ok", message="", **more):
    verb = command.split(" mb-")[0]
    command = f"rostra {command} --execute"
    fields = {"operation_id": f"op-{minutes}", "at": NOW - 60 * minutes, "verb": verb, "caller": "operator"}
    body = {"status": status, "message": message or "Done.", "target": "billing", "route": "inbox_queue"}
    return (
        fields
        | {"command": command, "status": status, "message": message, "delivery_state": state, "receipt": body}
        | more
    )


def item(id, stage, state, why, minutes, outcome=None):
    fields = {"id": id, "stage": stage, "delivery_state": state, "why": why, "outcome": outcome}
    return fields | {"kind": "prompt", "created_at": NOW - 60 * minutes}


def captured(rows):
    """The rows as `member capture --color` gives them."""
    return screen_redaction.hide_in_colour(Screen(rows))


def answers(shown, rows=SCREEN, diff=DIFF, words=None):
    capacities = [
        Capacity(backend="claude", label="work", chosen=True, capacity="HIGH", left_pct=62),
        Capacity(backend="codex", label="work", chosen=True, capacity="LOW", left_pct=14),
    ]
    receipts = [
        past(0, "handoff mb-billing --prompt-file '<prompt>'", "queued_not_sent", message="Queued for billing."),
        past(3, "handoff mb-lead --prompt-file '<prompt>'", "accepted_exact_turn"),
        past(5, "member interrupt mb-landing", status="blocked", message=words or "landing is idle."),
        past(9, "handoff mb-search --prompt-file '<prompt>'", "submitted_exact_tab"),
        past(14, "member create landing --coding-agent opencode"),
    ]
    items = [
        item("in-1", "done", "accepted_exact_turn", "the model answered it", 40, "accepted"),
        item("in-2", "unknown", "delivery_unknown", "typing was cut off; look at the pane", 6),
        item("in-3", "waiting", "queued_not_sent", words or "a dialog waits for a person", 2),
    ]
    steps = [{"kind": "tool_call", "text": words or "pytest tests/auth -q"}, {"kind": "error", "text": "overloaded"}]
    options = [words or "Yes, proceed", "No, and say what to do differently"]
    question = "Would you like to run the following command?\n$ ./manage.py rotate-keys --keep 24h"
    counts = [(words, 1, 1)] if words else [("auth/keys.py", 4, 1), ("README.md", 1, 0)]
    files = [
        {"path": path, "status": "modified" if old else "added", "added": new, "removed": old}
        for path, new, old in counts
    ]
    checkpoints = [
        {"number": number, "kind": kind, "prompt": prompt, "files": paths, "added": 5, "removed": 1, "at": NOW - 600}
        for number, (kind, prompt, paths) in enumerate(
            [("start", None, []), ("turn", words or "Rotate the keys.", ["a", "b"])]
        )
    ]
    letter = {"sender": "lead", "at": NOW - 300, "body": words or "Both workers have finished. Shall I integrate?"}
    return {
        "dash fleet": shown,
        "dash accounts": board(accounts=capacities if shown.members else []),
        "dash programs": board(installed=["claude", "codex", "opencode"]),
        "member capture": receipt(text="\n".join(captured(rows))),
        "map": MapResult(tasks=[replace(task(1, words or "Rotate keys"), id="t1")]),
        "receipts": receipt(receipts=receipts if shown.members else []),
        "inbox list": receipt(items=items),
        "inbox": receipt(messages=[letter], next_cursor=1),
        "workspace diff": receipt(text=diff, files=files, next_cursor=None, truncated=False),
        "summary": receipt(
            last_prompt=words or "Rotate the signing keys.",
            steps=steps,
            last_answer=words or "The ring now keeps the old key.",
        ),
        "member answer": dry_run("choose", question=words or question, options=options, dialog_id="dg-5c1f0a77e2"),
        "member choices": receipt(
            is_repository=True, last=None, models={"claude": ["opus"]}, prompts=["Fix the cart."]
        ),
        "workspace history": receipt(checkpoints=checkpoints),
        "cost": receipt(rows=[]),
        "handoff": dry_run("queue the prompt for auth-api, because a dialog waits for a person"),
        "member stop": dry_run("stop auth-api, which is waiting", target="auth-api", state="waiting"),
    }


START = dry_run(
    "start claude as fix-help-text in /w",
    base="main",
    name="fix-help-text",
    backend="claude",
    permissions="own",
    cwd="/w",
    worktree="/w",
)


def full(**more):
    return Fixed(answers(fleet()) | more)


def of(*members, **more):
    return Fixed(answers(board(members=list(members))) | more)


def hostile():
    odd = member(
        HOSTILE,
        "waiting",
        id="mb-odd",
        project=f"/src/{HOSTILE.replace('/', '')}",
        branch=HOSTILE,
        reason=HOSTILE,
        task_id="t1",
    )
    shown = board(members=[odd, member("日本語🎉", "busy", id="mb-wide", context_pct=5.0)], tasks={"t1": HOSTILE})
    diff = f"diff --git a/x b/{HOSTILE}\n@@ -1 +1 @@ {HOSTILE}\n-{HOSTILE}\n+{HOSTILE}\n"
    return Fixed(answers(shown, [HOSTILE, f"\x1b[31m{HOSTILE}"], diff, HOSTILE))
