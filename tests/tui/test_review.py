"""The review, the history and the dialogs of the loop."""

import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual.geometry import Region
from textual.strip import Strip

from rostra.engine.backends.values import Entry
from rostra.engine.config import keys
from rostra.engine.fleet import activity
from rostra.engine.supervisor.duties.radar import Duty
from rostra.engine.work.result.sending_back import parse_comments
from rostra.engine.workspace.change.patch_keys import hide_in_patch
from rostra.tui import own_tools
from rostra.tui.review import comments
from rostra.tui.widgets import diff_code, diff_lines
from rostra.tui.widgets.diff_lines import DiffLine
from tests.tui import scenes
from tests.tui.harness import SMALL, Fixed, board, drive, dry_run, eventually, play, receipt, screen_text, see, shell
from tests.workspace.ideas import Idea
from tests.workspace.team import Team, call


@pytest.mark.slow
def test_a_real_diff_is_shown_whole_searched_and_marked_where_it_changed_since(lab):
    files = {f"src/{n:02}.txt": "".join(f"line {n} {row} {'x' * 60}\n" for row in range(40)) for n in range(40)}
    worker = Team(lab).worker("api", files | {'a b/ü "q".txt': "odd\n", "z.txt": "the very end\n"})
    assert call("diff", target="api")["has_more"]

    async def scenario(pilot):
        app = pilot.app
        await see(app, "api")
        await play(pilot, "d")
        await see(app, "42 files +1602 -0")
        diff = app.pane.detail.review.diff
        assert (diff.selected.path, diff.selected.text) == ('a b/ü "q".txt', "odd")
        await play(pilot, "G")
        assert "the very end" in screen_text(app)
        await play(pilot, "/", "=LINE 7 3", "enter", "n", "n", "N")
        assert diff.selected.text.startswith("line 7 30 ") and "11 lines" in screen_text(app)
        await play(pilot, "escape", "g", "escape")
        assert not app.pane.reviewing and app.focused is app.pane.fleet

        worker.write({"src/30.txt": "rewritten\n"})
        for _ in range(2):
            await play(pilot, "d")
            await see(app, "• 1 changed since you read")
            await play(pilot, "escape")
        await play(pilot, "d", ".")
        assert diff.selected.path == "src/30.txt"
        await play(pilot, "escape", "d")
        assert "since you read" not in screen_text(app)

    drive(shell(Fixed()), scenario, (120, 30))
    whole = call("diff", target="api", whole=True)
    assert not whole["has_more"] and call("diff", target="api", unless=whole["revision"])["unchanged"]


def test_a_file_without_lines_takes_a_comment_and_its_text_runs_no_key(lab):
    worker = Team(lab).worker("api", {"empty": ""})

    async def scenario(pilot):
        app = pilot.app
        await see(app, "api")
        await play(pilot, "d")
        await see(app, "1 file +0 -0")
        await play(pilot, "G", "c")
        await see(app, "comment on empty ")
        await play(pilot, "=Leave it out", "enter", "escape")
        worker.write({"above": "moves it down\n"})
        await play(pilot, "d")
        await see(app, "2 files +1 -0")
        await see(app, "┃ Leave it out")
        sent = comments.format_comments(app.pane.detail.review.written)
        assert parse_comments(sent) == ["empty:0: Leave it out\n  (the whole file)"]

    drive(shell(Fixed()), scenario, (120, 30))


def test_hiding_a_secret_hides_no_other_line_of_a_diff():
    patch = (
        "@@ -0,0 +1,5 @@\n+-----BEGIN RSA PRIVATE KEY-----\n+" + "Ab9" * 20 + "\n+run(it)\n+password:\n+longer_line()\n"
    )
    lines = hide_in_patch(patch + "@@ -9 +9 @@\n+word\n").split("\n")
    assert lines[1:] == [
        "+-----BEGIN RSA PRIVATE KEY-----",
        "+[redacted]",
        "+run(it)",
        "+password:",
        "+longer_line()",
        "@@ -9 +9 @@",
        "+word",
        "",
    ]


@pytest.mark.slow
def test_each_key_of_the_loop_runs_its_verb(lab, clock):
    target = {"target": "mb-auth-api"}
    expected = {
        "V": ("workspace check", target),
        "b": ("workspace return", target),
        "S": ("workspace run", target | {"stop": False}),
        "L enter": ("workspace integrate", target | {"commit": True, "clean": True}),
        "L m =Mine enter enter": ("workspace integrate", target | {"commit": True, "clean": True, "message": "Mine"}),
        "X y": ("workspace discard", target),
        "u enter": ("workspace undo", target | {"to": None}),
        "H j u enter": ("workspace undo", target | {"to": 0}),
        "escape p =/compact enter enter": ("member command", target | {"command": "/compact"}),
        "p =/etc enter j enter": ("handoff", target | {"prompt": "/etc"}),
        "p up up enter enter": ("member command", target | {"command": "/compact"}),
        "p =mine up down enter": ("handoff", target | {"prompt": "mine"}),
        "d g c =Lu enter escape": None,
        "[ d escape": None,
    }
    gateway = scenes.full(**{ran[0]: dry_run("act", commit_message="Theirs") for ran in expected.values() if ran})

    async def scenario(pilot):
        for script, ran in expected.items():
            await play(pilot, *script.split())
            assert [each[:2] for each in gateway.executed] == ([ran] if ran else []), script
            gateway.executed.clear()
        assert not pilot.app.pane.reviewing, "In the inbox tab, `d` still delivers"

    drive(shell(gateway), scenario, SMALL)


def test_what_a_commit_hook_refused_can_be_sent_back(lab, clock):
    def integrate(arguments, execute):
        refusal = receipt("The hook failed.", 5, reason_code="hook_failed", output="a.py:1: \x1b[31mE501\n")
        return refusal if execute else dry_run("land")

    gateway = scenes.full(**{"workspace integrate": integrate, "workspace return": dry_run("send")})

    async def scenario(pilot):
        await play(pilot, "L", "enter")
        await see(pilot.app, "b send back")
        await play(pilot, "b")
        await eventually(pilot.app, lambda: len(gateway.executed) == 2)

    drive(shell(gateway), scenario, SMALL)
    assert gateway.executed[1][:2] == ("workspace return", {"target": "mb-auth-api"})


def test_a_landing_that_conflicts_can_be_sent_back_from_its_refusal(lab, clock):
    refusal = receipt("The result conflicts with the target in a.py.", 5, reason_code="integration_conflict")
    gateway = scenes.full(**{"workspace integrate": lambda *_: refusal, "workspace return": dry_run("send")})

    async def scenario(pilot):
        await play(pilot, "L")
        await see(pilot.app, "b send back")
        await play(pilot, "b", "enter")
        await eventually(pilot.app, lambda: gateway.executed)

    drive(shell(gateway), scenario, SMALL)
    assert [each[:2] for each in gateway.executed] == [("workspace return", {"target": "mb-auth-api"})]


@pytest.mark.slow
def test_a_start_that_fails_keeps_its_prompt_and_one_that_works_its_options(lab, clock):
    results = [receipt("Started.", member_id="mb-new"), receipt("Started.", member_id="mb-new"), receipt("No.", 5)]
    plan = dry_run("start", name="new", backend="claude", permissions="own", cwd="/w")
    gateway = scenes.full(**{"member create": lambda _, go: results.pop() if go else plan})
    gateway.answers["member choices"] = receipt(is_repository=True, models={"codex": ["o3"]})

    async def scenario(pilot):
        await play(pilot, "n", "=Fix it", "enter", "n", "tab", "tab", "right", "tab")
        assert "→ o3" in screen_text(pilot.app)
        await play(pilot, "=o3", "enter", "n", "enter")
        usual = {"permissions": "own", "worktree": True}
        assert [each[1] for each in gateway.executed] == [
            usual | {"coding_agent": "claude", "prompt": "Fix it"},
            usual | {"coding_agent": "codex", "model": "o3", "prompt": "Fix it"},
            usual | {"coding_agent": "codex", "model": "o3"},
        ]

    drive(shell(gateway), scenario, SMALL)


def test_a_filter_that_nothing_fits_keeps_the_selection_and_the_zoomed_tab(lab, clock):
    async def scenario(pilot):
        await play(pilot, "j", "j", "]", "z", "/", "=§§")
        assert "Rotate the signing keys." in screen_text(pilot.app)
        await play(pilot, "escape")
        assert pilot.app.pane.fleet.selected.name == "lead"

    drive(shell(scenes.full()), scenario, SMALL)


def test_a_cleaned_member_is_out_of_the_way_and_offers_restore_but_not_resume(lab, clock):
    shown = board(members=[scenes.member("a"), scenes.member("gone", "exited")], folder_gone=["mb-gone"])

    async def scenario(pilot):
        await see(pilot.app, "1 cleaned up")
        await play(pilot, "/", "=cleaned", "enter")
        assert "U restore" in screen_text(pilot.app) and "r resume" not in screen_text(pilot.app)

    drive(shell(Fixed(scenes.answers(shown))), scenario, SMALL)


def test_after_a_refusal_the_form_goes_to_the_field_that_is_wrong(lab):
    async def scenario(pilot):
        app = pilot.app
        app.spawn(app.verbs.form("member create", {"name": "api", "dir": "/no/such/folder"}))
        await eventually(app, lambda: len(app.screen_stack) == 2)
        await play(pilot, "enter")
        await see(app, "does not exist")
        await play(pilot, "escape")
        assert app.focused.value == "/no/such/folder" and "does not exist" in screen_text(app)

    drive(shell(Fixed()), scenario, SMALL)


@pytest.mark.parametrize("steps", [(), ("d",), ("L",)], ids=["list", "review", "dialog"])
def test_a_part_of_the_screen_is_painted_as_the_whole_is(lab, clock, steps):
    async def scenario(pilot):
        await play(pilot, *steps)
        compositor = pilot.app.screen._compositor
        whole = compositor.render_strips()
        for region in (Region(0, 0, 80, 23), Region(3, 2, 9, 2), Region(30, 9, 49, 9), Region(70, 20, 30, 9)):
            compositor._dirty_regions.add(region)
            pieces = compositor.render_partial_update().chops
            for y in region.intersection(compositor.size.region).line_range:
                start = min(x for x, piece in pieces[y].items() if piece is not None)
                line = Strip.join(piece for piece in pieces[y].values() if piece is not None)
                assert start <= region.x and start + line.cell_length >= min(80, region.right)
                assert line.simplify() == whole[y].crop(start, start + line.cell_length).simplify()

    drive(shell(scenes.full(**{"workspace integrate": dry_run("land")})), scenario, SMALL)


def test_a_cursor_move_paints_two_rows_and_nothing_else(lab, clock):
    async def scenario(pilot):
        await play(pilot)
        painted = []
        for widget in pilot.app.screen.query("*"):
            monkeypatch.setattr(
                widget, "refresh", lambda *regions, it=widget, **how: painted.append((it.id, len(regions), how))
            )
        pilot.app.perform_id("down")
        monkeypatch.undo()
        assert painted == [("fleet", 2, {})] * 2

    with pytest.MonkeyPatch.context() as monkeypatch:
        drive(shell(scenes.full()), scenario)


@given(
    st.text(st.sampled_from("a '\"$`\\;*(){}\n"), max_size=12),
    st.sampled_from(["{{name}}", '"{{name}}"', "'{{ name }}'"]),
)
def test_a_placeholder_is_one_word_of_text_in_any_quotes(value, written):
    argv, env = own_tools.build_command(f"printf '<%s>' {written}", {"name": value}, wait=False)
    assert subprocess.run(argv, env=env, capture_output=True, text=True).stdout == f"<{value}>"


def test_own_commands_take_new_keys_and_are_checked(lab):
    assert keys.resolve({}, {"git": "L"})["land"] == ()
    lab.configure('[keys]\nprompt = "p"\n[commands.git]\nkey = "p"\ncommand = "lazygit"')
    assert "both `prompt` and `commands.git`" in lab.rostra("config", "check", code=3)["message"]
    lab.config_file.write_text('[commands.git]\ncommand = "echo {{brnch}}"')
    assert "no placeholder" in lab.rostra("config", "check", code=3)["message"]


def test_a_row_tells_a_tool_call_by_its_main_argument_and_hides_secrets():
    def told(kind, text):
        return activity.describe_entry(scenes.member("a"), Entry(kind=kind, text=text)).text

    assert told("tool_call", 'Edit {"file_path": "/src/shop/cart.py", "old": "x') == "Edit: cart.py"
    assert told("tool_call", 'Bash {"command": "echo \\"a\\"\\nghp_' + "a1B" * 12 + '"}') == 'Bash: echo "a" [redacted]'
    assert activity.shorten_question("Run it?\n\n  $ rm x") == "$ rm x · Run it?"


SIGNATURE = "def total(items, tax_rate, discount, currency, rounding, shipping_address, billing_address, {}):\n"


@pytest.mark.slow
def test_parts_of_a_change_are_dropped_and_commented_on_with_one_key(lab):
    team, old = Team(lab), "".join(f"line {number}\n" for number in range(1, 41))
    team.commit({"a.py": SIGNATURE.format("coupon") + old})
    new = SIGNATURE.format("voucher") + old.replace("line 30\n", "line 30\nprint(1)\nprint(2)\nprint(3)\n")
    idea, other = Idea(team, files={"a.py": new, "uv.lock": "pinned\n"}), Idea(team, "other", {"b": "of the other\n"})
    idea.end_turn(), idea.write({"stray": "by hand\n"}), call("list"), Duty(team.ctx).tick()

    async def scenario(pilot):
        app = pilot.app
        await see(app, "idea")
        app.pane.fleet.select(next(row.id for row in app.pane.fleet.values if row.name == "idea"))
        await play(pilot, "d")
        await see(app, "voucher):")
        review = app.pane.detail.review
        assert (
            "coupon):" in screen_text(app) and review.diff.folded == {"uv.lock"} and review.diff.get("a.py:+15") is None
        )
        await play(pilot, "+", "+")
        await eventually(app, lambda: review.diff.get("a.py:+25"))
        await play(pilot, "t")
        await eventually(app, lambda: [each["path"] for each in review.changes.files] == ["a.py", "uv.lock"])
        await play(pilot, "escape", "d")
        await see(app, "stray")
        review.diff.select("a.py:+32")
        await play(pilot, "v", "down", "c", "=Why?", "enter")
        assert comments.format_comments(review.written).startswith("a.py:32-33: Why?")
        await play(pilot, "v", "down", "x")
        await eventually(app, lambda: "print(2)" not in str(review.changes.lines))
        review.diff.select("a.py:+1")
        await play(pilot, "x")
        await eventually(app, lambda: "voucher" not in str(review.changes.lines))
        await play(pilot, "v", "]", "D")
        await see(app, "Dropped the new file stray. u brings that back")
        assert not (idea.path / "stray").exists()
        await play(pilot, "u")
        await see(app, "bring back the new file stray")
        await play(pilot, "tab")
        await see(app, "--turn")
        await play(pilot, "enter")
        await eventually(app, (idea.path / "stray").exists)
        await play(pilot, "X")
        await see(app, "discard")
        await play(pilot, "y")
        await see(app, "next review")
        await play(pilot, ">")
        await see(app, "of the other")

    drive(shell(), scenario, SMALL)
    assert other.path.exists()


def test_changed_words_stand_out_and_like_lines_are_paired():
    patch = "diff --git a/a b/a\n@@ -1,2 +1,3 @@\n-rate = tax * 2\n-gone\n+# A note\n+rate = duty * 2\n+other\n"
    pairs = [
        tuple(each and each.text for each in pair) for pair in diff_lines.pair_lines(list(diff_lines.parse_diff(patch)))
    ]
    assert pairs[1:] == [(None, "# A note"), ("rate = tax * 2", "rate = duty * 2"), ("gone", "other")]
    assert diff_code.find_changed_words(*pairs[2]) == ([range(7, 10)], [range(7, 11)])
    assert diff_code.find_changed_words(*pairs[3]) == ([], [])


@given(st.text(max_size=200), st.text(max_size=200), st.integers(8, 60))
def test_a_wrapped_line_loses_no_letter(text, other, cells):
    line, old = DiffLine("a", "a.py", "+", text, 1), DiffLine("b", "a.py", "-", other, 1)
    rows = diff_code.wrap_code(line, old, "a", cells, tinted=True)
    assert "".join(words for row in rows for words, _ in row) == diff_code.read_text(line)
    assert max(1, len(rows)) == diff_code.count_rows(line, cells)


def test_a_form_asks_no_assignment_of_someone_who_never_plans(lab):
    async def scenario(pilot):
        pilot.app.spawn(pilot.app.verbs.form("workspace sync", {"target": "api"}))
        await see(pilot.app, "source")
        assert "assignment" not in screen_text(pilot.app)

    drive(shell(), scenario, SMALL)


@pytest.mark.slow
def test_a_restored_worktree_is_selected(lab):
    team = Team(lab)
    Idea(team, "first", {"a": ""}), Idea(team, "second", {"b": ""}).call("discard")

    async def scenario(pilot):
        app = pilot.app
        await see(app, "first")
        await play(pilot, "U")
        await see(app, "restore a removed worktree")
        await play(pilot, "enter")
        await see(app, "This would")
        await play(pilot, "enter")
        await eventually(app, lambda: app.pane.fleet.selected.name == "second")

    drive(shell(), scenario, SMALL)
