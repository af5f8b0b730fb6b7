"""The options of a new agent: their fields, and the arguments of `member create` that they stand for."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from textual.containers import Horizontal
from textual.widgets import Label

from rostra.engine.dispatch import catalog
from rostra.tui.widgets.choice import Choice
from rostra.tui.widgets.combo import Combo

UPSTREAM, ON_TOP = "the upstream", "on top of "
"""Values of the base. With their spaces, neither can be a branch."""
HERE = "this machine"
_PLACEHOLDERS = {"model": "the agent's default", "name": "from the prompt", "base": "the branch that is checked out"}
_PLACEHOLDERS |= {"branch": "an existing one; by default a new one", "account": "the chosen one"}


def name_projects(paths: Sequence[str]) -> dict[str, str]:
    """Return the paths by their folders' names, or by themselves where two have the same name."""
    uses = Counter(map(os.path.basename, paths := list(dict.fromkeys(paths))))
    return {name if uses[name := os.path.basename(path)] == 1 else path: path for path in paths}


class StartOptions:
    def __init__(self, given: Mapping[str, Any], known: Mapping[str, Any], backends: Sequence[str], here: str) -> None:
        """`known` is the receipt of `member choices` for the folder `here`."""
        self._agent, self._preset = given["coding_agent"], given.get("preset") or ""
        self._models, self._presets = known.get("models", {}), known.get("presets", {})
        self._projects = name_projects([each for each in known.get("projects", []) if each != known.get("project")])
        others = f"; → {', '.join(self._projects)}" if self._projects else "; or type a path"
        permissions = next(field for field in catalog.load("member create").fields if field.name == "permissions")
        self.texts = {name: Combo(given.get(name), words) for name, words in _PLACEHOLDERS.items()}
        self.texts["project"] = Combo("", os.path.basename(here) + others)
        self.texts["project"].offer(list(self._projects))
        self.choices = {
            "preset": Choice(["", *self._presets], self._preset),
            "agent": Choice(backends, self._agent),
            "permissions": Choice(permissions.choices, given["permissions"]),
            "worktree": Choice(["no", "yes"], "yes" if given["worktree"] else "no"),
            "on": Choice([HERE, *known.get("places", ())], given.get("on") or HERE),
        }
        order = ["project", *(["preset"] if self._presets else []), "agent", "model", "permissions", "worktree"]
        order += ["on"] if known.get("places") else []
        every = self.texts | self.choices
        self.editors = {name: every[name] for name in (*order, "name", "base", "branch", "account")}

    def build_rows(self) -> list[Horizontal]:
        return [Horizontal(Label(name), editor, classes="field") for name, editor in self.editors.items()]

    def offer_branches(self, branches: Sequence[str], stack_on: str | None) -> None:
        """`stack_on` is the selected worktree, if it is in the chosen project."""
        first = [*([ON_TOP + stack_on] if stack_on else []), UPSTREAM]
        self.texts["base"].placeholder = f"your branch; → {', '.join(first)}"
        self.texts["base"].offer([*first, *branches])
        self.texts["branch"].offer(branches)

    def read_project(self) -> str | None:
        """Return the chosen folder, if any. A recent project needs only so much of its name as no other has."""
        typed = self.texts["project"].value.strip()
        fitting = [path for name, path in self._projects.items() if typed and name.lower().startswith(typed.lower())]
        return self._projects.get(typed) or (fitting[0] if len(fitting) == 1 else os.path.expanduser(typed)) or None

    def read_arguments(self) -> dict[str, Any]:
        self._follow_agent()
        values: dict[str, Any] = {name: self.texts[name].value.strip() for name in _PLACEHOLDERS}
        base = values["base"]
        return values | {
            "coding_agent": self._agent,
            "preset": self._preset,
            "permissions": self.choices["permissions"].value,
            "worktree": self.choices["worktree"].value == "yes",
            "on": "" if (place := self.choices["on"].value) == HERE else place,
            "upstream": base == UPSTREAM,
            "base": "" if base == UPSTREAM else base.removeprefix(ON_TOP),
        }

    def _follow_agent(self) -> None:
        """A preset, a model and an account belong to one agent, and go with it."""
        agent, preset = self.choices["agent"], self.choices["preset"]
        if preset.value != self._preset and preset.value in self._presets:
            agent.choose(self._presets[preset.value])
            self.texts["model"].value = ""
        elif agent.value != self._agent and preset.value:
            preset.choose("")
        if agent.value != self._agent:
            self.texts["model"].value = self.texts["account"].value = ""
        self._agent, self._preset = agent.value, preset.value
        model = self.texts["model"]
        model.offer(self._models.get(self._agent, []))
        usual = "the preset's" if self._preset else _PLACEHOLDERS["model"]
        model.placeholder = usual + (f"; → {', '.join(model.options)}" if model.options else "")
