"""The only code that starts programs: tmux, processes, git and ssh."""
