from rostra.engine.fleet.members import MEMBERS
from rostra.engine.history.member_sessions import MEMBER_SESSIONS, MemberSession


def after_stop(ctx, lab, worker):
    member = MEMBERS.get(ctx.store, worker["member_id"])
    same = {name: getattr(member, name) for name in ("name", "backend", "cwd", "project", "run_id", "task_id")}
    home = str(lab.dir / "accounts/work")
    stay = MemberSession(member_id=member.id, session_id="5e55", home=home, since=member.created_at, **same)
    MEMBER_SESSIONS.insert(ctx.store, stay)
