"""The terminal app: a thin shell (`app.py`) around panes.

To add a pane NAME:

1. Add `engine/verbs/NAME.py`, a query whose result is the pane's data. With `--cached` it must read only the store.
2. Subclass `pane.Pane` in `tui/NAME/pane.py` and list it in `pane.PANES`. `dash/pane.py` is the model.
3. Give its action ids their keys in `engine/config/keys.py`, under NAME, and return `actions.Action`s with those
   ids from `actions()`. The footer, the help and the palette come from them.
4. Read in `load()`, with `self.shell.gateway.query(NAME)`. Change things only through `self.shell.verbs`, which shows
   a verb's form and its dry run.
5. Draw with `styled_text.Line`s, in a `RowList`, a `Page` or a `DiffView` from `widgets/`. A widget with the class
   `panel` gets a border, and `styled_text.set_title` names it. `dialogs.base.Dialog` is the base of every dialog.
6. Add snapshots through `tests/tui/harness.py`.
"""
