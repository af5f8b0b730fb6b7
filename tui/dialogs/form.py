"""A form for any verb, made from the fields of its request."""

import shlex
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.events import Key
from textual.suggester import SuggestFromList
from textual.widget import Widget
from textual.widgets import Input, Label, TextArea

from rostra.engine.declaration.command_line import command_line
from rostra.engine.declaration.fields import Field
from rostra.engine.declaration.verb import Verb
from rostra.tui import receipt_lines, styled_text, suggestions
from rostra.tui.dialogs.base import Dialog, Hint
from rostra.tui.styled_text import Line
from rostra.tui.widgets.choice import Choice
from rostra.tui.widgets.page import Page

Editor = Input | TextArea | Choice


def _make_editor(field: Field, value: Any, backends: Sequence[str]) -> Editor:
    if field.type is bool:
        return Choice(["no", "yes"], "yes" if value else "no")
    if (options := field.choices or (backends if field.kind == "backend" else ())) and not field.many:
        unset = [] if field.required or field.default else [""]
        return Choice([*unset, *options], value or field.default or [*unset, *options][0])
    if field.kind == "prose" or field.file:
        return TextArea(value or "", compact=True, highlight_cursor_line=False, placeholder=field.help)
    text = "" if value is None else shlex.join(map(str, value)) if field.many else str(value)
    default = f"{field.default:g}" if isinstance(field.default, float) else str(field.default or "")
    default += " seconds" if default and field.metavar == "S" else ""
    return Input(text, f"{field.help} Part several by spaces." if field.many else default or field.help, compact=True)


def _parse_value(field: Field, editor: Editor) -> Any:
    """Return an editor's value, or None if it is empty. Raises ValueError if it cannot be parsed."""
    text = editor.text if isinstance(editor, TextArea) else editor.value.strip()
    if field.type is bool:
        return text == "yes" or None
    if not text.strip():
        return None
    return [field.type(word) for word in shlex.split(text)] if field.many else field.type(text)


def _find_wrong_field(verb: Verb, values: Mapping[str, Any], refusal: Mapping[str, Any]) -> str | None:
    """Return the field that a refusal is about: the one that it names, or whose name or kind is in its reason code."""
    words = {refusal.get("field"), *refusal["reason_code"].replace("folder", "path").split("_")}
    filled_first = sorted(verb.fields, key=lambda field: values.get(field.name) is None)
    return next((field.name for field in filled_first if {field.name, field.kind or ""} & words), None)


class Form(Dialog[dict[str, Any]]):
    """Asks for a verb's arguments, which are its answer. `values` holds what was typed, also after Esc."""

    def __init__(
        self,
        verb: Verb,
        values: Mapping[str, Any],
        host: str | None = None,
        focus: str | None = None,
        refusal: Mapping[str, Any] | None = None,
    ) -> None:
        """After a dry run, `focus` is the field that was left, and `refusal` its receipt if it failed."""
        super().__init__(verb.name + (f" @ {host}" if host else ""))
        self._verb, self._host, self._error, self.values = verb, host, "", dict(values)
        self.field_in_focus = focus
        self.keep: Callable[[dict[str, Any]], None] = lambda _: None
        """Is given the values as they are typed."""
        if refusal:
            self._error, self.field_in_focus = refusal["message"], _find_wrong_field(verb, values, refusal) or focus
        self._editors: dict[Editor, Field] = {}
        self._ids: dict[tuple[str, str], str] = {}
        """A member that was given by id shows as its name, and stays that very member unless the name is edited."""
        self.fields, self.does = verb.fields, "preview" if verb.mutates else "run"
        self._is_short, self.summary = False, verb.summary
        self._about = Page(id="about")
        self._about.can_focus = False

    def ask_only(self, names: Sequence[str]) -> None:
        """Show only these fields, and no command line. The member that it is about goes in the title."""
        self.fields, self._is_short = (
            [field for name in names for field in self._verb.fields if field.name == name],
            True,
        )

    def build_summary(self) -> Widget:
        if self.summary == self._verb.summary:
            return Label(self.summary, markup=False, id="summary")
        page = Page(lambda width: [*styled_text.wrap(self.summary, width), []], id="question")
        page.can_focus = False
        return page

    def body(self) -> ComposeResult:
        yield self.build_summary()
        with VerticalScroll(classes="body", can_focus=False):
            for field in self.fields:
                value = self.values.get(field.name)
                if member := next((each for each in self.shell.poller.members if each.id == value), None):
                    value = styled_text.sanitize(member.name).strip()
                    self._ids[field.name, value] = member.id
                editor = _make_editor(field, value, self.shell.backends)
                self._editors[editor] = field
                label = field.name.replace("_", " ") + (" *" if field.required else "")
                yield Horizontal(Label(label, markup=False), editor, classes="field")
        yield self._about

    def opened(self) -> None:
        about = next((each for each in self.shell.poller.members if each.id == self.values.get("target")), None)
        if self._is_short and about:
            styled_text.set_title(self.box, f"{self._verb.name} · {about.name}")
        empty = [editor for editor, field in self._editors.items() if self.values.get(field.name) is None]
        wanted = [editor for editor, field in self._editors.items() if field.name == self.field_in_focus]
        self.set_focus([*wanted, *(each for each in empty if self._editors[each].required), *empty, self.focused][0])
        self.shell.spawn(self._suggest())

    async def _suggest(self) -> None:
        for editor, field in self._editors.items():
            if isinstance(editor, Input) and (found := await suggestions.read_names(self.shell.gateway, field.kind)):
                editor.suggester = SuggestFromList([name for name in found if name.isprintable()])

    def hints(self) -> Iterable[Hint]:
        yield "enter", self.does, self._submit
        yield "tab", "next", self.focus_next
        if isinstance(self.focused, Choice):
            yield "←→", "choose", None
        elif isinstance(self.focused, TextArea):
            yield self.shell.keymap.key("newline"), "new line", None
        yield "esc", "cancel", self.close

    def pressed(self, event: Key) -> bool:
        prose = self.focused if isinstance(self.focused, TextArea) else None
        if prose is not None and self.shell.keymap.matches("newline", event):
            prose.insert("\n")
        elif event.key in ("pageup", "pagedown") and self.query("#question"):
            self.query_one("#question", Page).move(event.key.replace("page", "page_"))
        elif event.key in ("enter", "ctrl+s"):
            self._submit()
        elif event.key == "tab" or (event.key == "down" and (prose is None or prose.cursor_at_last_line)):
            self.focus_next()
        elif event.key == "shift+tab" or (event.key == "up" and (prose is None or prose.cursor_at_first_line)):
            self.focus_previous()
        else:
            self._error = ""
            return False
        return True

    def _submit(self) -> None:
        for editor, field in self._editors.items():
            try:
                self._error = "is needed" if _parse_value(field, editor) is None and field.required else ""
            except ValueError:
                self._error = "has an open quote" if field.type is str else "must be a number"
            if self._error:
                self._error = f"`{field.name.replace('_', ' ')}` {self._error}."
                self.set_focus(editor)
                return self._describe()
        self._describe()
        return self.close(self.values)

    def close(self, answer: dict[str, Any] | None = None) -> None:
        self._describe()
        super().close(answer)

    def _describe(self) -> None:
        if not self.is_attached or self.answer.done():
            return
        for editor, field in self._editors.items():
            self.field_in_focus = field.name if editor is self.focused else self.field_in_focus
            editor.siblings[0].set_class(editor is self.focused, "-here")
            with suppress(ValueError):
                value = _parse_value(field, editor)
                self.values[field.name] = self._ids.get((field.name, str(value)), value)
        self.values = {name: value for name, value in self.values.items() if value is not None}
        self.keep(self.values)
        help = next((field.help for editor, field in self._editors.items() if editor is self.focused), "")
        line = command_line(self._verb, self.values, hide=True, host=self._host)

        def write(width: int) -> list[Line]:
            words = (
                styled_text.wrap(f"✗ {self._error}", width, "bad")
                if self._error
                else styled_text.wrap(help, width, "muted")
            )
            command = [] if self._is_short else receipt_lines.format_command(line, width, 2)
            return [*words, *([[]] * (2 - len(words))), *command]

        self._about.show(write)
        self.show_hints()

    on_input_changed = on_text_area_changed = on_choice_changed = on_descendant_focus = _describe
