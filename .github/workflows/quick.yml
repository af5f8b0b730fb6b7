name: Quick tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  quick:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Install the programs, and allow the lab's namespaces
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq tmux zsh fish bubblewrap git-crypt
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Install the programs
        if: runner.os == 'macOS'
        # Some tests' scripts use GNU's timeout, sed -i and setsid.
        run: |
          brew install tmux fish coreutils gnu-sed util-linux
          bin="$(brew --prefix)/bin"
          ln -sf "$(brew --prefix coreutils)/bin/gtimeout" "$bin/timeout"
          ln -sf "$(brew --prefix gnu-sed)/bin/gsed" "$bin/sed"
          ln -sf "$(brew --prefix util-linux)/bin/setsid" "$bin/setsid"
      # With CI set, a test that lacks a part fails. Here the few that need root or Linux skip, and say why.
      - run: env -u CI make quick
      - name: Test the guard against a person's keys and a killed supervisor
        run: env -u CI .venv/bin/pytest -m "not agents" tests/delivery/test_queue.py tests/reliability/test_races.py
