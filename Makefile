PYTHON ?= python3
BIN := .venv/bin
PYTHONS ?= python3.11 python3.13
WORKERS ?= 3
FOLDERS := engine cli tui
TMUX_TESTS ?= tests/system tests/notify tests/fleet/test_observe.py tests/delivery/test_queue.py tests/reliability/test_races.py
REFTABLE_TESTS ?= tests/workspace tests/loop/test_undo.py tests/loop/test_start.py

# $(call need,PROGRAM,DEBIAN_PACKAGE,BREW_FORMULA)
need = command -v $(1) >/dev/null || { echo "$(1) is missing. Get it with: apt install $(2)$(if $(3), (macOS: brew install $(3)))" >&2; exit 1; }

.PHONY: bench key-formats picture test-install reference run test quick lint agents parts programs sandbox soak test-cluster test-long test-latest test-reftable test-tmux

run: programs .venv/installed
	@$(BIN)/rostra

test: programs sandbox agents parts lint
	$(BIN)/pytest -n $(WORKERS) --dist worksteal -m "not long"

test-long: programs sandbox agents parts
	$(BIN)/pytest -n $(WORKERS) --dist worksteal -m long
	$(BIN)/python -m tests.lab.cluster $(BIN)/pytest tests/cluster -m long

quick: programs sandbox lint
	$(BIN)/pytest -n $(WORKERS) --dist worksteal -m "not agents and not slow and not long"

soak: programs agents
	$(BIN)/python -m tests.reliability.soak $(SOAK)
	$(BIN)/python -m tests.reliability.night $(NIGHT)

# An editable install slows every start of Python, which would flatter the ratios.
bench: programs agents
	test -d .build/bench || $(PYTHON) -m venv --upgrade-deps .build/bench
	.build/bench/bin/pip install --quiet --disable-pip-version-check . pytest hypothesis pyyaml
	.build/bench/bin/python -m tests.bench $(BENCH)
	$(if $(BENCH),,for each in store_size transcripts radar review checkpoint history growth; do .build/bench/bin/python -m tests.bench.$$each || exit; done)
	$(if $(BENCH),,.build/bench/bin/python -m tests.lab.cluster .build/bench/bin/python -m tests.bench.cluster)
	$(if $(BENCH),,test -e .build/projects/fetched || tests/bench/fetch_projects.sh .build/projects $(abspath .build/bench/bin/pip))
	$(if $(BENCH),,.build/bench/bin/python -m tests.bench.real_projects .build/projects)

test-latest: export LAB_AGENTS := latest
test-latest: programs agents parts
	$(BIN)/pytest -n $(WORKERS) --dist worksteal -m "agents and not long"

# The lab uses the first tmux on PATH.
test-tmux: programs agents
	@test -x "$(TMUX_BIN)/tmux" || { echo "Name the folder that holds the other tmux: make test-tmux TMUX_BIN=/opt/tmux/bin" >&2; exit 1; }
	@"$(TMUX_BIN)/tmux" -V
	PATH="$(abspath $(TMUX_BIN)):$$PATH" $(BIN)/pytest -n $(WORKERS) --dist worksteal $(TMUX_TESTS)

test-cluster: programs agents
	$(BIN)/python -m tests.lab.cluster $(BIN)/pytest tests/cluster -m "not long"

test-reftable: programs sandbox parts
	LAB_REFTABLE=1 $(BIN)/pytest -n $(WORKERS) --dist worksteal -m "not agents and not long" $(REFTABLE_TESTS)

lint: .venv/installed-dev
	@mkdir -p .build/src/rostra && for name in $(FOLDERS); do ln -sfn ../../../$$name .build/src/rostra/$$name; done
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=.build/src $(BIN)/lint-imports

reference: .venv/installed
	$(BIN)/python -m rostra.cli.reference
	$(BIN)/python -m rostra.engine.backends.features
	$(BIN)/python -m tests.release.surface

key-formats:
	test -d .build/keys || $(PYTHON) -m venv .build/keys
	.build/keys/bin/pip install --quiet --disable-pip-version-check --upgrade kingfisher-secret-scanner
	.build/keys/bin/python tests/release/key_formats.py

picture: programs .venv/installed-dev
	$(BIN)/python -m tests.demo.picture

test-install: programs agents
	test -d .build/conda || micromamba create --quiet --yes --prefix $(abspath .build/conda) --override-channels --channel conda-forge python
	tests/release/install.sh $(PYTHONS) $(abspath .build/conda/bin/python)

agents: parts
	@$(call need,npm,npm,node)
	@[ "$$(uname)" != Linux ] || { $(call need,unshare,util-linux); $(call need,ip,iproute2); }
	$(BIN)/python -m tests.lab.agents
	$(BIN)/python -m tests.lab.described_agents

parts: .venv/installed-dev
	@$(call need,npm,npm,node)
	$(BIN)/python -m tests.lab.parts

programs:
	@$(call need,tmux,tmux,tmux)
	@$(call need,git,git,git)
	@$(call need,ps,procps)

sandbox:
	@[ "$$(uname)" != Linux ] || $(call need,bwrap,bubblewrap)

$(BIN)/python:
	@$(call need,$(PYTHON),python3,python)
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { echo "Rostra needs Python 3.11 or later. Name one with: make PYTHON=python3.13" >&2; exit 1; }
	@$(PYTHON) -m venv .venv || { rm -rf .venv; echo "Python's venv is missing. Get it with: apt install python3-venv" >&2; exit 1; }

.venv/installed: pyproject.toml | $(BIN)/python
	@echo "Installing Rostra into .venv" >&2
	@$(BIN)/pip install --quiet --disable-pip-version-check -e . && touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check -e '.[dev]' && touch $@ .venv/installed
