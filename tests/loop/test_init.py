import json
import tomllib

import pytest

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
def test_the_proposal_fits_the_repository(lab, files, wanted):
    fill(lab, files)
    assert call("init", execute=False)["workspace"] == wanted
    assert not (lab.repo / "rostra.toml").exists()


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
