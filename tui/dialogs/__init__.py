"""The dialogs that open over a pane. Each is imported when it is first needed."""
