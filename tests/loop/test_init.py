import json
import shutil
import tomllib

import pytest

from rostra.engine.workspace.lifetime import install_inputs
from tests.lab.fleet import call

SCRIPTS = json.dumps({"scripts": {"test": "vitest", "dev": "vite"}})
PIP = "python3 -m venv .venv && echo '*' > .venv/.gitignore && .venv/bin/pip install -q"


def fill(lab, files):
    for name, text in files.items():
        lab.write(name, text)
    lab.git("add", ".")


@pytest.mark.parametrize(
    ("files", "wanted"),
    [
        (
            {"uv.lock": "", "pyproject.toml": '[dependency-groups]\ntests = ["pytest"]'},
            {"setup": "uv sync --group tests", "validate": "uv run pytest"},
        ),
        (
            {"requirements.txt": "", "tests/test_a.py": ""},
            {"setup": f"{PIP} -r requirements.txt pytest", "validate": ".venv/bin/python -m pytest"},
        ),
        (
            {"package.json": f"\ufeff{SCRIPTS}\r\n", "package-lock.json": ""},
            {"setup": "npm ci", "validate": "CI=1 npm run test", "run": 'npm run dev -- --port "$PORT"'},
        ),
        (
            {"package.json": "[]", "pnpm-lock.yaml": ""},
            {"setup": "pnpm install --frozen-lockfile"},
        ),
        (
            {"Cargo.toml": "", "go.mod": "", "main.go": ""},
            {"setup": "cargo fetch && go mod download", "validate": "cargo test && go test ./...", "run": "go run ."},
        ),
        ({"Makefile": "test := 1\r\ninstall:\r\nlint check: x\r\n"}, {"validate": "make check"}),
        ({}, {}),
    ],
)
def test_the_proposal_fits_the_repository(lab, monkeypatch, files, wanted):
    fill(lab, files), monkeypatch.setattr(shutil, "which", lambda name, path: f"/bin/{name}")
    proposed = call("init", execute=False)["workspace"]
    assert bool(proposed.pop("setup_inputs", None)) == ("setup" in wanted) and proposed == wanted
    assert not (lab.repo / "rostra.toml").exists()


def test_a_program_that_is_missing_is_not_proposed_or_is_named(lab):
    fill(lab, {"uv.lock": "", "pyproject.toml": '[project]\n[dependency-groups]\ntests = ["pytest>=8", "greenlet"]'})
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shutil, "which", lambda name, path: None if name == "uv" else f"/bin/{name}")
        assert call("init", execute=False)["workspace"]["setup"] == f"{PIP} -e . 'pytest>=8' greenlet pytest"
    commands = {"setup": "cd web && CI=1 no-such-tool i", "validate": ". bin/activate && other", "run": "maybe || true"}
    lab.write(
        "rostra.toml", "[workspace]\nsetup_inputs = ['lok']\n" + "".join(f"{k} = '{v}'\n" for k, v in commands.items())
    )
    assert call("init", execute=False)["message"].endswith("change the command: `no-such-tool` for `setup`.")
    found = {each["name"]: each["message"] for each in call("doctor", None)["checks"]}
    assert "`no-such-tool`" in found["workspace_program"] and "lok" in found["setup_inputs"]


@pytest.mark.parametrize(
    ("setup", "files", "inputs"),
    [
        (
            "npm ci",
            {"a/package.json": "{}", "package-lock.json": "", ".npmrc": ""},
            "**/package.json package-lock.json .npmrc",
        ),
        ("yarn", {"package.json": '{"scripts": {"prepare": "husky"}}', "patches/a": ""}, "**/package.json patches/**"),
        ("npm ci", {"package.json": '{"scripts": {"postinstall": "prisma generate"}}'}, ""),
        ("pnpm install", {"package.json": '{"dependencies": {"a": "file:./a"}}'}, ""),
        ("npm ci && npm run build", {"package.json": "{}"}, ""),
        ("make setup", {"package.json": "{}"}, ""),
        (f"{PIP} -e '.[dev]' -r ci/a.in", {"pyproject.toml": "", "ci/a.in": "b"}, "**/pyproject.toml ci/a.in"),
        (f"{PIP} .", {"pyproject.toml": ""}, ""),
        (f"{PIP} -r requirements.txt", {"requirements.txt": "a\n./lib\n"}, ""),
        ("uv sync", {"pyproject.toml": 'build-backend = "maturin"', "uv.lock": ""}, ""),
    ],
)
def test_inputs_are_proposed_only_where_setup_builds_nothing(setup, files, inputs):
    assert install_inputs.propose_inputs(setup, files, lambda name: files.get(name, "")) == inputs.split()


def test_it_adds_only_what_is_missing_and_trusts_only_its_own(lab):
    fill(lab, {"Makefile": "test:\n\ttest -f .env\n", ".gitignore": ".env\nvendor\n", ".env.example": ""})
    lab.write(".env", "A=1")
    lab.write("vendor/x/.env", "")
    wanted = {"copy": [".env"], "validate": "make test"}
    assert call("init")["trusted"] and tomllib.loads((lab.repo / "rostra.toml").read_text()) == {"workspace": wanted}
    assert call("config trust", execute=False)["trusted"] and call("init")["reason_code"] == "nothing_to_add"

    (file := lab.repo / "rostra.toml").write_bytes(b'\xef\xbb\xbf# Ours\r\n[workspace]\r\nvalidate = "theirs"\r\n')
    assert not call("init")["trusted"] and not call("config trust", execute=False)["trusted"]
    assert file.read_bytes().startswith(
        b'\xef\xbb\xbf# Ours\r\n[workspace]\r\nvalidate = "theirs"\r\ncopy = [".env"]\r\n'
    )
    fill(lab, {"package.json": "{"})
    assert call("init", 5)["reason_code"] == "invalid_package_json"
