"""Propose a project's `[workspace]` from the files in its repository. None of the project's programs is run."""

import json
import re
import shlex
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from rostra.engine.config import load
from rostra.engine.errors import Refused
from rostra.engine.system import shell_words
from rostra.engine.system.git import Git
from rostra.engine.workspace.lifetime import install_inputs


class Toolchain(NamedTuple):
    name: str
    setup: str | None = None
    validate: str | None = None
    run: str | None = None


class Repository:
    """The top of a repository. Only tracked files count, since a new worktree has no others."""

    def __init__(self, git: Git) -> None:
        self.git, self.files = git, set(git.names("ls-files", "-z"))

    def read(self, name: str) -> str:
        path = Path(self.git.folder, name)
        return path.read_text("utf-8-sig", "replace") if name in self.files and path.is_file() else ""


def _find_python(repository: Repository, *, has_uv: bool) -> Iterator[Toolchain]:
    files = repository.files
    lists = sorted(name for name in files if re.fullmatch(r"requirements([-_](dev|tests?))?\.txt", name))
    if not (lists or files & {"pyproject.toml", "setup.py", "uv.lock"}):
        return
    settings = load.parse_toml(f"{repository.git.folder}/pyproject.toml", repository.read("pyproject.toml"))
    groups = _find_test_names(settings.get("dependency-groups"))
    extras = _find_test_names(_get_table(settings, "project").get("optional-dependencies"))
    declared = "pytest" in "".join(map(repository.read, ["pyproject.toml", "setup.cfg", "tox.ini", *lists]))
    tested = declared or any(re.search(r"(^|/)(test_[^/]*|[^/]*_test)\.py$", name) for name in files)
    if has_uv and ("uv.lock" in files or "uv" in _get_table(settings, "tool")):
        name, python = "uv", "uv run python"
        options = [*(f"--group {each}" for each in groups if each != "dev"), *(f"--extra {each}" for each in extras)]
        setup = " ".join(["uv sync", *options])
        validate = "uv run pytest" if declared else "uv run --with pytest python -m pytest"
    else:
        name, python = "pip", ".venv/bin/python"
        package = f"-e '.[{','.join(extras)}]'" if extras else "-e ."
        wanted = [f"-r {each}" for each in lists] + ([package] if "project" in settings or "setup.py" in files else [])
        needed = (each for name in groups for each in settings["dependency-groups"][name] if isinstance(each, str))
        wanted += dict.fromkeys([*map(shlex.quote, needed), *(["pytest"] if tested else [])])
        # A .venv that git does not ignore would be committed with the agent's work.
        setup = "python3 -m venv .venv && echo '*' > .venv/.gitignore"
        setup += f" && .venv/bin/pip install -q {' '.join(wanted)}" if wanted else ""
        validate = f"{python} -m pytest"
    if "manage.py" in files:
        validate = validate if declared else f"{python} manage.py test"
        yield Toolchain(name, setup, validate, f'{python} manage.py runserver "$PORT"')
    else:
        yield Toolchain(name, setup, validate if tested else None)


def _get_table(data: Any, name: str) -> dict[str, Any]:
    return found if isinstance(data, dict) and isinstance(found := data.get(name), dict) else {}


def _find_test_names(table: Any) -> list[str]:
    return [name for name in ("dev", "test", "tests", "testing") if isinstance(table, dict) and name in table]


def _find_node(repository: Repository) -> Iterator[Toolchain]:
    if "package.json" not in repository.files:
        return
    try:
        scripts = _get_table(json.loads(repository.read("package.json")), "scripts")
    except ValueError as error:
        raise Refused("invalid_package_json", f"package.json is not valid JSON: {error}.") from None
    installers = {
        "pnpm-lock.yaml": "pnpm install --frozen-lockfile",
        "yarn.lock": "yarn install --frozen-lockfile",
        "package-lock.json": "npm ci",
        "package.json": "npm install --no-package-lock",
    }
    setup = next(command for name, command in installers.items() if name in repository.files)
    program = setup.split()[0]
    # `npm init` writes a test script that only fails.
    usable = [name for name, script in scripts.items() if "no test specified" not in str(script)]
    checks: list[str] = [name for name in ("lint", "typecheck", "test") if name in usable]
    checks = checks or (["build"] if "build" in usable else [])
    run = next((f"{program} run {name}" for name in ("dev", "start") if name in usable), None)
    if run and re.fullmatch(r"vite( dev| serve)?", str(scripts[run.split()[-1]])):
        # Vite does not read $PORT.
        run += f'{" --" if program == "npm" else ""} --port "$PORT"'
    # Without CI, a test runner may watch the files for ever.
    yield Toolchain(program, setup, " && ".join(f"CI=1 {program} run {name}" for name in checks) or None, run)


def _find_compiled(repository: Repository) -> Iterator[Toolchain]:
    files = repository.files
    if "Cargo.toml" in files:
        yield Toolchain("cargo", "cargo fetch", "cargo test", "cargo run" if "src/main.rs" in files else None)
    if "go.mod" in files:
        yield Toolchain("go", "go mod download", "go test ./...", "go run ." if "main.go" in files else None)


def _find_make(repository: Repository) -> Toolchain | None:
    text = "".join(map(repository.read, ("GNUmakefile", "makefile", "Makefile")))
    rules = re.findall(r"^([\w .-]+)::?(?![:=])", text, re.MULTILINE)
    targets = {name for rule in rules for name in rule.split()}

    def choose(*names: str) -> str | None:
        return next((f"make {name}" for name in names if name in targets), None)

    # `make install` is left out, since it usually installs the program for the whole machine.
    found = Toolchain("make", choose("setup", "deps"), choose("test", "check"), choose("serve", "run"))
    return found if any(found[1:]) else None


def _list_env_files(repository: Repository) -> list[str]:
    """Return the untracked `.env` files, also those of packages, but none inside an ignored folder."""
    git, pattern = repository.git, re.compile(r"(.*/)?\.env(rc|\.[\w.-]+)?")
    untracked = git.names("ls-files", "--others", "--directory", "-z")
    return sorted(name for name in untracked if pattern.fullmatch(name) and not set(name) & set("*?["))


def propose_settings(git: Git, path: str | None, setup: str | None) -> tuple[dict[str, Any], list[str]]:
    """Return the settings that suit the repository, and the names of what was found in it.

    `path` is the user's PATH, and `setup` the command that the project has already.
    """
    repository, has_uv = Repository(git), bool(shutil.which("uv", path=path))
    chains = [*_find_python(repository, has_uv=has_uv), *_find_node(repository), *_find_compiled(repository)]
    # A Makefile's target is the project's own word on how a thing is done.
    make = _find_make(repository) or Toolchain("")
    settings: dict[str, Any] = {
        "copy": _list_env_files(repository),
        "setup": (setup := setup or make.setup or " && ".join(each.setup for each in chains if each.setup)),
        "setup_inputs": install_inputs.propose_inputs(setup, repository.files, repository.read),
        "validate": make.validate or " && ".join(each.validate for each in chains if each.validate),
        "run": make.run or next((each.run for each in chains if each.run), None),
    }
    found = [*(each.name for each in (*chains, make) if each.name), *settings["copy"]]
    return {name: value for name, value in settings.items() if value}, found


def list_missing_programs(settings: Mapping[str, Any], path: str | None) -> dict[str, str]:
    """Return each program that a command of `[workspace]` needs and PATH lacks, with the first key that names it."""
    keys = (key for key in ("teardown", "run", "validate", "setup") if settings.get(key))
    named = {program: key for key in keys for program in shell_words.list_programs(settings[key])}
    return {program: key for program, key in named.items() if not shutil.which(program, path=path)}
