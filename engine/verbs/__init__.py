"""One file per verb; a folder is a group of verbs, and its docstring the group's help."""
