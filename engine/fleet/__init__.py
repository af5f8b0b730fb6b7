"""Store members, find their agents in tmux, and observe their state."""
