"""What opens over a pane. Each is imported when it is first needed."""
