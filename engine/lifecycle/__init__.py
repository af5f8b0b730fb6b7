"""Starting, resuming and stopping members, and moving them between accounts."""
