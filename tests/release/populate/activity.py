from rostra.engine.fleet.activity import ACTIVITIES, Activity


def after_stop(ctx, lab, worker):
    ACTIVITIES.insert(ctx.store, Activity(worker["member_id"], "tool_call", "Bash: pytest -q"))
