"""The terminal app: a thin shell (`app.py`) around panes.

To add a pane NAME:

1. Subclass `pane.Pane` in `tui/NAME/pane.py` and list it in `pane.PANES`. `dash/pane.py` is the model.
2. Give its action ids their keys in `engine/config/keys.py`, under NAME, and return `actions.Action`s with those
   ids from `actions()`. The footer, the help and the palette come from them.
3. Read in `load()`, through `self.shell.gateway`; change things only through `self.shell.flows`, which shows a
   verb's form and its dry run.
4. Draw with `ink.Line`s, in `widgets.rows.RowList`, `widgets.page.Page` or `widgets.diff.DiffView`. A widget with
   the class `panel` gets a border, and `ink.title` names it. `dialogs.base.Dialog` is the base of every dialog.
5. Add `engine/verbs/NAME.py`, which prints the pane's data once, and snapshots through `tests/tui/harness.py`.
"""
