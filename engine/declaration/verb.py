"""The declaration of a verb. Flags, tools, forms, schemas and the reference all derive from it.

A file in `engine/verbs/` defines `verb`; its path is the verb's name and the function's docstring its help.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, Generic, Literal, NamedTuple, Protocol, TypedDict, TypeVar, Unpack, cast

from msgspec import Struct

from rostra.engine.declaration.fields import Field, arg, fields_of

CallContext = Any
"""The `Context` of a call. It is built on top of this module, which only passes it on."""

ANYONE = "anyone"
OPERATOR = "operator"
"""In place of a capability: no role can be granted this."""

Target = Annotated[
    str,
    arg(
        "A member: [backend:]name, pane id, or a unique prefix of its id or session id.", positional=True, kind="member"
    ),
]


class Nothing(Struct):
    """The request of a verb without arguments."""


class Result(Struct, kw_only=True):
    """The fields that every receipt starts with. The command line prints a `text` or `output` field as it is.

    A result with `terminal_argv`, and perhaps `terminal_env`, asks the front end to give its terminal to that
    program.
    """

    status: Literal["ok", "warning", "blocked"] = "ok"
    reason_code: str = "ok"
    next_action: str = "none"
    message: str = ""


class Outcome(NamedTuple):
    receipt: dict[str, Any]
    exit_code: int = 0


Q = TypeVar("Q", bound=Struct)
R = TypeVar("R", bound=Result)


class Plan(Generic[R]):
    """A mutation after all its checks and before any effect.

    `what` completes "This would …", and `preview` holds the fields of the dry run.
    """

    def __init__(self, what: str, preview: R, execute: Callable[[], R]) -> None:
        self.what, self.preview, self.execute = what, preview, execute

    @classmethod
    def skip_preview(cls, execute: Callable[[], R]) -> "Plan[R]":
        """Return the plan of a real run, where `execute` repeats all the work that a preview would take."""
        return cls("", cast(R, None), execute)


class VerbOptions(TypedDict, total=False):
    examples: Sequence[str]
    """Examples for the help, each a whole command line."""
    columns: Mapping[str, Sequence[str]]
    """For each list in the result that the command line prints as a table, its columns."""
    schema: str
    """The name to use in `rostra.NAME.v1` in place of the verb's."""
    dangerous: bool
    follow: bool
    """Whether the verb has `after`, `next_cursor` and `has_more`, so that `--follow` can page for ever."""
    terminal: bool
    """Whether the verb needs a person's terminal, and so is not an MCP tool."""
    supervised: bool
    """Whether to start the supervisor afterwards. False for a mutation that leaves it nothing to do."""
    any_config: bool
    """Whether the verb works while the global config file is invalid."""
    bare: str
    """The field that the command line prints as JSON in place of the receipt."""
    any_store: bool
    """Whether the verb works with a store that cannot be opened.

    It then opens the store and authorises its caller itself.
    """
    full_disk: Literal["use_spare", "run_unrecorded"]
    """How the verb runs on a full disk. Both use the store's spare space first.

    With `run_unrecorded`, it then runs on a copy of the store in memory. That suits a verb that only ends processes.
    """
    settle: Callable[[CallContext, Any], Result | None]
    """Finds the result when an operation id is sent again after its first process died.

    Returning None means that it is safe to run anew.
    """


class Verb:
    def __init__(
        self,
        function: Callable[[CallContext, Any], Any],
        request: type[Struct],
        result: type[Result],
        capability: str,
        mutates: bool,
        options: VerbOptions,
    ) -> None:
        self.function, self.request, self.result = function, request, result
        self.capability, self.mutates, self.options = capability, mutates, options
        words = [word.rstrip("_") for word in function.__module__.partition(".verbs.")[2].split(".")]
        self.name = " ".join(word for word in words if word != "default")
        self.schema = f"rostra.{options.get('schema', self.name.replace(' ', '-'))}.v1"
        self.help = "\n".join(line.strip() for line in (function.__doc__ or "").strip().splitlines())
        self.summary = self.help.partition("\n")[0]

    @property
    def fields(self) -> list[Field]:
        return fields_of(self.request)


class Catalog(Protocol):
    """All verbs. `invoke` hands it to a verb that describes, suggests or tries other verbs."""

    def verb_names(self) -> list[str]: ...

    def load(self, name: str) -> Verb: ...

    def load_all(self) -> list[Verb]: ...

    def execute(
        self, ctx: CallContext, name: str, arguments: Mapping[str, Any], operation_id: str | None
    ) -> Outcome: ...


def query(
    request: type[Q], result: type[R], capability: str, **options: Unpack[VerbOptions]
) -> Callable[[Callable[[CallContext, Q], R]], Verb]:
    """Declare a verb that only reads."""
    return lambda function: Verb(function, request, result, capability, False, options)


def mutation(
    request: type[Q], result: type[R], capability: str, **options: Unpack[VerbOptions]
) -> Callable[[Callable[[CallContext, Q], Plan[R]]], Verb]:
    """Declare a verb that changes something. Its function makes every check and returns the plan.

    A capability such as `spawn:*` admits all who hold any `spawn:` one; the function then calls `ctx.require`.
    """
    return lambda function: Verb(function, request, result, capability, True, options)
