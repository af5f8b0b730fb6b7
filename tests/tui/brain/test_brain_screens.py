import msgspec

from rostra.engine.advice import chart_series
from rostra.engine.advice.findings import Advice
from rostra.engine.errors import RostraError
from rostra.engine.verbs.brain import BrainResult
from tests.tui import harness
from tests.tui.harness import NOW, Fixed, dry_run, receipt
from tests.tui.map import scenes


def account(backend, label, left, rate, level, resets):
    points = [(NOW - 600 * at, min(100, left + rate * at / 6 + rate / 9 * (at // 4 % 3))) for at in range(24, -1, -1)]
    points = [(at, max(value for later, value in points if later >= at)) for at, _ in points]
    figures = {"left_pct": left, "pct_per_hour": rate, "capacity": level, "resets_at": NOW + resets * 3600}
    figures |= {"seconds_to_empty": round(left / rate * 3600), "resets_first": resets < left / rate}
    each = chart_series.AccountSeries(
        backend=backend, label=label, left=points, burn=chart_series.burn_over_time(points), forecast=[], **figures
    )
    each.forecast = chart_series.forecast_left(each, NOW)
    return each


def advice(rule, severity, title, evidence, minutes, verb, words, arguments=None, **more):
    about = {"severity": severity, "title": title, "evidence": evidence, "since": NOW - minutes * 60, "age_seconds": 0}
    command = {"verb": verb, "arguments": arguments or {}, "command": f"rostra {verb} {words}"}
    return Advice(id=f"{rule}-1", rank=1, rule=rule, **about, **command, **more)


TROUBLES = [
    advice(
        *("worker-died", "urgent", "refunds died on task 4", "It is lost and submitted nothing. Its files stay.", 12),
        *("task recover", "--assignment as-4 --reason 'Its worker died.' --execute"),
        {"assignment": "as-4", "reason": "Its worker died."},
        task_id="tk-4",
    ),
    advice(
        *("conflict", "soon", "invoices will conflict with refunds", "A trial merge fails in shop/api.py.", 2),
        *("workspace diff", "invoices --path shop/api.py"),
        task_id="tk-3",
    ),
    advice(
        *("running-out", "soon", "claude:work will run out in 1h", "22% is left, and it uses 17% an hour.", 31),
        *("auth rotate", "--coding-agent claude --execute"),
    ),
    advice("parked", "soon", f"Task 5 is parked: {scenes.ODD}", scenes.ODD, 70, "task show", "5"),
    advice("cleanable", "tidy", "2 worktrees can be removed", "Unused and clean.", 190, "workspace clean", "--execute"),
]


def brain(listed=(), accounts=(), closed=(0,) * 12, snoozed=(), answers=None):
    hours = [chart_series.HourCount(NOW - 3600 * (11 - at), number) for at, number in enumerate(closed)]
    fields = {"advice": list(listed), "snoozed": list(snoozed), "accounts": list(accounts), "closed_per_hour": hours}
    return Fixed({"brain": BrainResult(freshness="CACHED", autopilot=None, **fields)} | (answers or {}))


def troubled(**more):
    accounts = [account("codex", "default", 64, 6, "HIGH", 30), account("claude", "work", 22, 17, "LOW", 3)]
    return brain(TROUBLES, accounts, (0, 1, 3, 2, 5, 4, 6, 3, 0, 1, 2, 1), **more)


def test_an_empty_brain_says_what_to_press(snap, size):
    snap(brain(), size=size, pane="brain")


def test_a_healthy_fleet_has_charts_and_no_advice(snap, size):
    snap(
        brain((), [account("claude", "work", 70, 7, "HIGH", 2)], (0, 0, 0, 1, 2, 2, 4, 3, 5, 4, 6, 2)),
        size=size,
        pane="brain",
    )


def test_a_troubled_fleet_has_ranked_advice(snap, size):
    snap(troubled(), size=size, pane="brain")


def test_40_columns(snap):
    snap(troubled(), size=(40, 24), pane="brain")


def test_a_brain_that_cannot_be_read_says_so(snap, size):
    snap(
        brain(answers={"brain": RostraError("store_locked", "The store is locked by another process.")}),
        size=size,
        pane="brain",
    )


def test_enter_previews_the_command(snap, size):
    snap(
        troubled(answers={"task recover": dry_run("reopen task 4, and keep all files")}),
        "enter",
        size=size,
        pane="brain",
    )


def test_advice_acts_only_once_confirmed_and_opens_the_place_to_decide(lab, clock):
    done = {"task recover": dry_run("reopen task 4"), "advice snooze": receipt("Quiet.")}
    gateway = troubled(answers=scenes.gateway(scenes.shop()).answers | done)

    async def scenario(pilot):
        await harness.play(pilot, "enter", "escape")
        assert not gateway.executed
        await harness.play(pilot, "enter", "y", "j", "z")
        assert gateway.executed == [
            ("task recover", TROUBLES[0].arguments, None),
            ("advice snooze", {"id": "conflict-1"}, None),
        ]
        await harness.play(pilot, "enter")
        await harness.see(pilot.app, "Tax is rounded once")
        assert pilot.app.pane.reviewing

    harness.drive(harness.shell(gateway, "brain"), scenario)


def test_snoozed_advice_can_be_woken(lab, clock):
    quiet = msgspec.structs.replace(TROUBLES[4], snoozed_until=NOW + 1800)
    gateway = brain(snoozed=[quiet], answers={"advice snooze": receipt("It shows again.")})

    async def scenario(pilot):
        await harness.play(pilot, "Z")
        await harness.see(pilot.app, "snoozed for 30m")
        await harness.play(pilot, "z")
        assert gateway.executed == [("advice snooze", {"id": quiet.id, "minutes": 0}, None)]

    harness.drive(harness.shell(gateway, "brain"), scenario)
