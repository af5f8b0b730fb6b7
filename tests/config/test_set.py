import tomllib
from concurrent.futures import ThreadPoolExecutor

from hypothesis import given
from hypothesis import strategies as st

from tests.config.calls import call, workspace


def stored(path):
    return tomllib.loads(path.read_bytes().decode("utf-8-sig"))


def test_it_keeps_comments_bom_crlf_link_and_mode(lab):
    real = lab.dir / "dotfiles.toml"
    before = "\ufeff# Mine\r\n[limits]\r\nconcurrent = 3  # few\r\n\r\n# The end\r\n".encode()
    real.write_bytes(before)
    real.chmod(0o640)
    lab.config_file.parent.mkdir(parents=True)
    lab.config_file.symlink_to(real)
    call("config set", key="limits.concurrent", value="5", execute=False)
    assert real.read_bytes() == before
    call("config set", key="limits.concurrent", value="5")
    assert real.read_bytes() == before.replace(b"3", b"5")
    call("config set", key="ui.theme", value="light")
    assert real.read_bytes().count(b"\n") == real.read_bytes().count(b"\r\n")
    assert stored(real) == {"limits": {"concurrent": 5}, "ui": {"theme": "light"}}
    assert lab.config_file.is_symlink() and real.stat().st_mode & 0o777 == 0o640
    assert call("config set", key="ui.theme", value="light")["changed"] is False


def test_a_value_is_read_as_its_key_needs(lab):
    for key, typed, value in [
        ("workspace.validate", "true", "true"),
        ("workspace.setup", '"a b" # c', '"a b" # c'),
        ("workspace.setup", "1\nx = 2", "1\nx = 2"),
        ("workspace.setup", "a\x1b\x7f", "a\x1b\x7f"),
        ("workspace.copy", '[".env"]', [".env"]),
        ("roles.worker.worktree", "true", True),
        ("roles.worker.model", "4.5", "4.5"),
        ('roles."a.b".model', '"quoted"', "quoted"),
        ("backends.mine", '{command = ["x"], idle = "> "}', {"command": ["x"], "idle": "> "}),
    ]:
        assert call("config set", key=key, value=typed)["value"] == value
    assert stored(lab.config_file)["roles"] == {
        "worker": {"worktree": True, "model": "4.5"},
        "a.b": {"model": "quoted"},
    }
    assert lab.config_file.stat().st_mode & 0o777 == 0o600


def test_nothing_invalid_is_written(lab):
    lab.configure("[limits]\nconcurrent = 3")
    before = lab.config_file.read_text()
    for arguments, code in [
        ({"key": "limits.concurrent", "value": "many"}, 3),
        ({"key": "limits.concurent", "value": "1"}, 3),
        ({"key": "limits.concurrent.x", "value": "1"}, 3),
        ({"key": "archetype", "value": "none"}, 3),
        ({"key": "keys.quit", "value": "C-j"}, 3),
        ({"key": "limits.concurrent", "value": "4", "target": "project"}, 3),
        ({"key": "ui.theme", "value": "light", "target": "project"}, 3),
        ({"key": "a b", "value": "1"}, 2),
        ({"key": "", "value": "1"}, 2),
        ({"key": "limits.concurrent"}, 2),
    ]:
        call("config set", code=code, **arguments)
    assert lab.config_file.read_text() == before and not (lab.repo / "rostra.toml").exists()


def test_it_mends_an_invalid_file_key_by_key(lab):
    lab.configure(f'[storage]\npath = "{lab.dir}/own.db"\n[limits]\nconcurrent = "x"\nsurprise = 1')
    call("config show", code=3)
    call("config set", key="limits.concurrent", value="y", code=3)
    assert "limits.surprise" in call("config set", key="limits.concurrent", value="2")["message"]
    assert call("config set", key="limits.surprise", unset=True)["status"] == "ok"
    assert call("config show")["settings"]["limits"] == {"concurrent": 2}
    assert not (lab.home / ".local").exists()


def test_setting_a_projects_command_does_not_trust_it(lab):
    assert "config trust" in call("config set", key="workspace.setup", value="make", target="project")["message"]
    assert workspace()[0].setup == "make" and not workspace()[1]


def test_changes_made_at_once_are_all_kept(lab):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda n: call("config set", key=f"roles.r{n}.model", value="m"), range(6)))
    assert len(stored(lab.config_file)["roles"]) == 6


LAYOUTS = [
    "",
    "# only a comment",
    'roles.a.model = "m"\nlimits.per_run = 5\n',
    'roles = {a = {model = "m"}}\nlimits = {per_run = 5}\n',
    '[roles.a]\nmodel = "m"\n[limits]\nper_run = 5\n[roles.b]\nworktree = true',
]


def test_any_text_arrives_whole_in_any_layout(lab):
    lab.configure("")

    @given(st.sampled_from(LAYOUTS), st.sampled_from("abc"), st.text(st.characters(codec="utf-8", min_codepoint=1)))
    def check(layout, role, text):
        lab.config_file.write_text(layout)
        wanted = tomllib.loads(layout)
        wanted.setdefault("roles", {}).setdefault(role, {})["instructions"] = f"x{text}"
        call("config set", key=f"roles.{role}.instructions", value=f"x{text}")
        assert stored(lab.config_file) == wanted

    check()
