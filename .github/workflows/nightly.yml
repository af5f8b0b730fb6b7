name: All tests

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  all:
    runs-on: ubuntu-latest
    # The lab needs root for its namespaces and its cluster, and the cluster needs Debian.
    container:
      image: node:22-bookworm
      options: --privileged --init
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - run: git config --global --add safe.directory "$PWD"
      - run: .ci/run
      - run: make test-long
        if: ${{ !cancelled() }}
