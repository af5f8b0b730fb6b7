"""The script that a stand-in follows for each prompt. Its edits, checks and verbs are real; its thinking is not."""

import os
import re
from pathlib import Path

from rostra.engine.demo import shop
from rostra.engine.demo.agent_session import AgentSession
from rostra.engine.demo.temporary_home import CHECK
from rostra.engine.system import shell

STEP_SECONDS = 4.5
_TASK = re.compile(r"^Task (\d+) \(tk-\w+\): (.*)$", re.MULTILINE)
_COMMENT = re.compile(r"^(\S+?):(\d+)(?:-\d+)?: (.*)$", re.MULTILINE)
_MARKER = re.compile(r"^(<{7}|={7}|>{7}).*\n", re.MULTILINE)
_RISKY = re.compile(r"\b(install|deploy|delete|push|permission)", re.IGNORECASE)


def answer_prompt(session: AgentSession, prompt: str) -> None:
    first = session.face.entries[0][1]
    task = _TASK.search(first) if first.startswith("You are ") else None
    finished = ("tool_call", "rostra finish") in session.face.entries
    if "you have new mail" in prompt:
        _read_mail(session)
    elif "was sent back to you" in prompt:
        _rework(session, prompt)
    elif task and not finished and "Review the result of the task" in first:
        _review(session)
    elif task and not finished:
        _do_task(session, shop.JOBS.get(task[2]) or shop.improvise_task(f"task-{task[1]}", task[2]))
    elif "with the role lead " in prompt:
        session.say("I start each task once it is ready, and land the routine ones. Checkout is yours to review.")
    elif prompt.startswith("I have reviewed your changes"):
        _follow_comments(session, prompt)
        session.say("I have dealt with your comments.")
    elif len(session.face.entries) == 1 and os.path.isfile(".git"):
        idea = shop.IDEAS.get(prompt) or shop.improvise_task(session.name, " ".join(prompt.split()))
        _make_change(session, idea)
        session.say(idea.summary)
    else:
        _chat(session, prompt)


def _read_file(session: AgentSession, path: str, seconds: float) -> None:
    session.note("tool_call", f"read {path}")
    text = Path(path).read_text() if os.path.exists(path) else ""
    names = ", ".join(re.findall(r"^(?:def|class) (\w+)", text, re.MULTILINE))
    session.note("tool_result", f"{len(text.splitlines())} lines{f': {names}' if names else ''}")
    session.work("Reading", seconds)


def _pretend_to_think(session: AgentSession, seconds: float) -> None:
    """Look busy for `seconds`, showing a new search or read every few seconds."""
    steps = max(1, round(seconds / STEP_SECONDS))
    session.work("Writing", seconds / steps)
    paths = sorted(Path("shop").glob("*.py"))
    for step in range(1, steps):
        if step % 2:
            _grep(session, paths)
            session.work("Weighing edge cases", seconds / steps)
        else:
            _read_file(session, str(session.chance.choice(paths or ["README.md"])), seconds / steps)


def _grep(session: AgentSession, paths: list[Path]) -> None:
    word = session.chance.choice(("price(", "PRICES", "subtotal(", "import ", "amount"))
    found = [f"{path.name}: {line.strip()}" for path in paths for line in path.read_text().split("\n") if word in line]
    session.note("tool_call", f"search {word.strip('( ')}")
    session.note("tool_result", "\n".join(found[:3]) or "no match")


def _apply_edit(session: AgentSession, edit: shop.Edit) -> None:
    path = Path(edit.path)
    old = path.read_text() if path.exists() else ""
    if edit.text not in old:
        path.parent.mkdir(exist_ok=True)
        path.write_text(old.replace(edit.below, edit.below + edit.text, 1) if edit.below else old + edit.text)
    lines = [f"+ {line}" for line in edit.text.splitlines() if line.strip()]
    session.note("tool_call", f"{'edit' if old else 'write'} {edit.path}")
    session.note("tool_result", "\n".join([*lines[:5], *([f"… {len(lines) - 5} more"] if lines[5:] else [])]))


def _run_checks(session: AgentSession, seconds: float) -> None:
    session.note("tool_call", "run python check.py")
    session.work("Running the checks", seconds)
    ran = shell.run(CHECK, os.getcwd(), os.environ, 60)
    session.note("tool_result" if ran.exit_code == 0 else "error", ran.output.strip()[-300:])


def _submit(session: AgentSession, message: str, summary: str) -> None:
    if session.tool("workspace commit", message=message) and session.tool(
        "finish", status="completed", summary=summary
    ):
        session.say(summary)


def _do_task(session: AgentSession, job: shop.ScriptedTask) -> None:
    _make_change(session, job)
    _submit(session, job.title, job.summary)


def _make_change(session: AgentSession, job: shop.ScriptedTask) -> None:
    session.say(job.approach)
    _read_file(session, job.reads, min(job.pace, 1.5))
    if job.asks:
        allowed = session.ask(f"May I run this?\n  $ {job.asks}")
        session.say("Thank you. This is a demo, so I only pretend to." if allowed else "Then I will do without it.")
    for edit in job.edits:
        _apply_edit(session, edit)
        _pretend_to_think(session, job.pace)
    _run_checks(session, min(job.pace, 3))


def _follow_comments(session: AgentSession, prompt: str) -> None:
    session.say("I will put that right.")
    session.work("Thinking", 2)
    for name, number, words in sorted(_COMMENT.findall(prompt), key=lambda each: -int(each[1])):
        if (path := Path(name)).is_file() and path.resolve().is_relative_to(Path.cwd()):
            lines, remark = path.read_text().splitlines(keepends=True), f"# Noted in review: {words}"
            # Above the first line, where it can break neither a string nor an example.
            path.write_text(f"{remark} (line {number})\n" + "".join(lines))
            session.note("tool_call", f"edit {name}")
            session.note("tool_result", f"+ {remark}")
            session.work("Writing", 2)


def _rework(session: AgentSession, prompt: str) -> None:
    _follow_comments(session, prompt)
    session.call("workspace commit", message="Answer the review")
    for name in (session.tool("workspace sync") or {}).get("files", []):
        session.work("Resolving the conflict", 3)
        Path(name).write_text(_MARKER.sub("", Path(name).read_text()))
        session.note("tool_call", f"edit {name}")
        session.note("tool_result", "✓ kept both sides")
    _run_checks(session, 2)
    _submit(session, "Merge main", "Dealt with what came back, and brought in main. The checks pass.")


def _review(session: AgentSession) -> None:
    session.say("I will read the result and run the checks.")
    _read_file(session, "shop/cart.py", 4)
    _run_checks(session, 3)
    session.tool("finish", status="completed", summary="The change is small, and its examples pass.")


def _read_mail(session: AgentSession) -> None:
    mail = session.call("inbox")
    for letter in mail.get("messages", []):
        session.say(f"Mail from {letter['sender']}: " + re.sub(r" \(tk-.*?\)", "", letter["body"].split("\n")[0]))
    if mail.get("messages"):
        session.call("inbox ack", cursor=mail["next_cursor"])


def _chat(session: AgentSession, prompt: str) -> None:
    session.work("Thinking", 1)
    session.say("Let me look.")
    if (risky := _RISKY.search(prompt)) and not session.ask(f"May I do what you asked ({risky[0].lower()}…)?"):
        return session.say("Then I will leave it.")
    for path in session.chance.sample(["shop/cart.py", "shop/catalog.py", "check.py", "README.md"], 3):
        _read_file(session, path, 3 if prompt in shop.ERRANDS else 0.7)
    words = " ".join(prompt.split())[:120]
    return session.say(shop.ERRANDS.get(prompt) or f"You wrote “{words}”. I am a script; a real agent would do it now.")
