#!/bin/bash
# Installs the last commit as a wheel and from a git URL, outside the checkout, with each Python that is named.
# Each installation must then take an idea to a landed change with a real agent, and find its themes, skills and presets.
set -euo pipefail
top=$(git rev-parse --show-toplevel)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
git clone -q "$top" "$work/source"
"$top/.venv/bin/pip" wheel -q --disable-pip-version-check --no-deps -w "$work" "$work/source"

try='set -e; PATH=$0:$PATH; [ "$(command -v rostra)" = "$0/rostra" ]
printf "[workspace]\nvalidate = \"test -s idea.txt\"\n" > rostra.toml
git add rostra.toml && git commit -qm "Add the check" && rostra config trust -x >/dev/null
rostra doctor --json | grep -q "\"name\":\"mcp\",\"status\":\"ok\""
rostra member create idea --worktree -x >/dev/null
echo "LAB:run=echo $0 > idea.txt" | rostra handoff idea --prompt-file - --wait 60 --json -x | grep -q accepted_exact_turn
for _ in {1..100}; do rostra workspace diff idea --json | grep -q idea.txt && break; sleep 0.2; done
for _ in {1..100}; do rostra active --json | grep -q "\"state\":\"idle\"" && break; sleep 0.2; done
rostra workspace integrate idea --commit --clean -x >/dev/null
[ "$(git show main:idea.txt)" = "$0" ]
rostra search idea.txt --json | grep -q session_id
rostra member create a -x >/dev/null
rostra member create b --coding-agent opencode --wait 120 --json -x | grep -q "\"state\":\"idle\""
rostra skills install -x >/dev/null
tmux new -d -s ui -x 100 -y 30 "$0/rostra"
for _ in {1..300}; do tmux capture-pane -p -t =ui: | grep -q "2 idle" && exit; sleep 0.2; done; exit 1'

for python in "$@"; do
  for source in "$work"/rostra-*.whl "git+file://$work/source"; do
    "$python" -m venv --clear "$work/env"
    "$work/env/bin/pip" install -q --disable-pip-version-check "$source"
    (cd "$top" && .venv/bin/python -m tests.lab bash -c "$try" "$work/env/bin")
    echo "ok: $("$python" --version), ${source##*/}"
  done
done
