import shlex
import shutil
import sys

from rostra.engine.context import Context
from rostra.engine.declaration.verb import OPERATOR, Nothing, Result, query
from rostra.engine.system.terminal import SIDEBAR_COLUMNS
from rostra.engine.system.tmux import escape_formats, quote


class TmuxLines(Result, kw_only=True):
    text: str


def _write_lines(program: str) -> str:
    """Return the lines. tmux expands formats in the commands of `run-shell` and the status line, but not the others."""
    here, expanded = "'#{pane_current_path}'", escape_formats(program)
    status = quote(f" #({expanded} active --line)")
    sidebar = "#{s/ .*//:#{P:#{?#{m:*dash --sidebar*,#{pane_start_command}},#{pane_id} ,}}}"
    split = f"split-window -fhb -l {SIDEBAR_COLUMNS} -c {here} {quote(f'{program} dash --sidebar')}"
    return f"""\
# Rostra. Prefix R: the dash in a popup. Prefix S: the dash as a sidebar. Prefix N: the next member that needs you.
bind-key R display-popup -E -w 90% -h 90% -d {here} {quote(f"{program} dash --popup")}
bind-key S if-shell -F '{sidebar}' {{ run-shell -C 'select-pane -t {sidebar}' }} {{ {split} }}
bind-key N run-shell -b {quote(f"{expanded} attach --next >/dev/null 2>&1 || true")}
# The fleet's counts, added once to the end of the status line.
if-shell -F '#{{m:*active --line*,#{{status-right}}}}' {{}} {{ set-option -ga status-right {status} }}
set-option -g status-right-length 120
set-option -g status-interval 5
"""


@query(Nothing, TmuxLines, OPERATOR, any_config=True, examples=["rostra tmux"])
def verb(ctx: Context, request: Nothing) -> TmuxLines:
    """Print lines for tmux.conf: a popup, a sidebar, a key for the next member that needs you, and the status line.

    Add them with `rostra tmux >> ~/.tmux.conf`, then run `tmux source-file ~/.tmux.conf`.
    """
    # The tmux server's PATH may lack the folder that Rostra was installed in.
    path = shutil.which("rostra")
    return TmuxLines(text=_write_lines(shlex.join([path] if path else [sys.executable, "-P", "-m", "rostra.cli"])))
