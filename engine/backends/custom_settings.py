"""The keys of a `[backends.NAME]` table in the config file."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Text = Annotated[str, Meta(pattern=r"^[^\x00]*$")]
"""For what reaches a path or a program's arguments."""
Fields = str | tuple[str, ...]
"""A field of a row, or several. A dot goes one level down, into each item of a list unless a number follows."""


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class LaunchArguments(Table, frozen=True):
    """Arguments that follow `command`."""

    prompt: tuple[Text, ...] = ()
    """Passes a first `{prompt}`, which other users can then see in `ps`. Without this, it is typed."""
    session: tuple[Text, ...] = ()
    """Gives a new conversation the UUID `{id}`."""
    resume: tuple[Text, ...] = ()
    """Opens the conversation `{id}`."""
    fork: tuple[Text, ...] = ()
    """Opens a copy of the conversation `{id}`."""
    env: dict[Text, Text] = {}
    """Variables to set."""


class Profiles(Table, frozen=True):
    """The arguments for each permission profile."""

    workspace_write: tuple[Text, ...] = ()
    """The arguments for `workspace-write`. With any, or if it never asks, the agent then runs in a sandbox."""
    writes: tuple[Text, ...] = ("",)
    """The folders of `record.home` that it may write to in the sandbox, or full paths. By default, all of it."""
    denials: Fields = ()
    """The fields of its settings that list the commands which it refuses or asks about, as `Bash(git commit *)`."""
    interactive: tuple[Text, ...] = ()
    """The arguments for `interactive`."""
    read_only: tuple[Text, ...] = ()
    """The arguments for `read-only`, which is refused without them."""
    asks: bool = True
    """Whether the agent can ask before it acts. If not, `interactive` is refused."""
    rule_files: tuple[Text, ...] = ()
    """A project's files or folders of rules. It does not start in a worktree whose copy is missing or differs."""
    kept: tuple[str, ...] = ()
    """Patterns for the options, as `--name` or `--name=value`, that an agent started by hand keeps on a resume."""
    hides_options: bool = False
    """Whether it overwrites its command line. One that was started by hand then resumes only with `--permissions`."""
    enforced_by: str = "nothing: Rostra cannot limit this agent"
    """What restrains the agent, for the receipt."""


class Limit(Table, frozen=True):
    """A setting of the agent's with which members cannot do all that Rostra expects."""

    effect: str
    """What then goes wrong."""
    value: str = "true"
    """Matches the whole value with which it does."""
    remedy: str = "Turn it off for members."
    """What the user can do."""


class OwnSettings(Table, frozen=True):
    """The user's settings for the agent, of which `doctor` and each start warn."""

    files: tuple[Text, ...] = ()
    """Their JSON files in `record.home`, the weakest first. The JSON files in `permissions.rule_files` follow."""
    limits: dict[str, Limit] = {}
    """By field, or by `$VARIABLE`."""


class Tools(Table, frozen=True):
    """How the agent gets Rostra's MCP server for one launch."""

    args: tuple[Text, ...] = ()
    """The arguments that name the `{file}`."""
    file: Annotated[str, Meta(pattern=r"^\w[\w.-]*$")] = "mcp.json"
    """The name of that file, in the member's private folder."""
    text: str = '{"mcpServers": {{name}: {"command": {command}, "args": {args}}}}'
    """Its text. `{name}`, `{command}`, `{args}` and `{folder}` are filled in as JSON."""


class Editor(Table, frozen=True):
    """Where prompts are typed. With `top` and `bottom`, `idle` matches its first line in place of the cursor's."""

    top: str | None = None
    """Matches the line above the editor. For a blank line, it must match the screen's text from that line on."""
    bottom: str | None = None
    """Matches the line below the editor, in the same way."""
    placeholder: str | None = None
    """Matches the whole hint that an empty editor shows after the cursor."""
    folded: str | None = None
    """Matches the whole label that stands for a long paste."""
    commands: str | None = None
    """Matches further prompts that need `text_prefix`. Here `^` and `$` are the ends of the prompt."""
    completes: str | None = None
    """Matches a prompt that needs a space after it, or the submit key would complete or continue it."""
    paste_chars: Annotated[int, Meta(ge=100)] | None = None
    """The most characters to paste at once."""
    between_pastes: tuple[Text, ...] = ()
    """The keys that keep the editor from joining two such pastes into one."""
    submit: Annotated[tuple[Text, ...], Meta(min_length=1)] = ("Enter",)
    """The keys that submit a prompt, by their tmux names."""
    submit_delay: Annotated[float, Meta(ge=0, le=10)] = 0
    """Seconds for which a paste must show before it is submitted."""
    interrupt: Annotated[tuple[Text, ...], Meta(min_length=1)] = ("Escape",)
    """The keys that interrupt a turn, one by one. A space joins keys that are pressed together."""
    answer: Literal["number", "number-enter", "arrows"] = "number"
    """How an option of a dialog is chosen."""


class Title(Table, frozen=True):
    """States by the pane's title."""

    busy: str | None = None
    """Matches the title during a turn."""
    waiting: str | None = None
    """Matches the title while a dialog needs a person."""


class Rows(Table, frozen=True):
    """One kind of row in a record."""

    when: dict[str, str] = {}
    """Fields, and a pattern that each must match in full. A missing field is the empty text."""
    text: Fields = ()
    """The field with its text. Of several, the first that the row has."""
    added: str | None = None
    """Matches what the agent has added to that text."""


class UsageRows(Table, frozen=True):
    """The rows that report a call to a model. Several fields are added up."""

    when: dict[str, str] = {}
    """Fields, and a pattern that each must match in full."""
    model: Fields = "model"
    """The field with the model's name. A row without it has that of the row before."""
    input: Fields = ()
    """The fields with input tokens."""
    output: Fields = ()
    """The fields with output tokens."""
    cache_read: Fields = ()
    """The fields with tokens read from the cache."""
    cache_write: Fields = ()
    """The fields with tokens written to the cache."""
    input_includes_cache: bool = False
    """Whether `input` counts the cache's tokens too."""
    usd: Fields = ()
    """The fields with the agent's own figure for the cost."""
    unrecorded: dict[str, str] = {}
    """Like `when`, for a row that shows a call whose tokens are not recorded. It makes the cost partial."""


class RecordFiles(Table, frozen=True):
    """The agent's conversations, as files of JSON Lines."""

    home: Text = ""
    """The folder that holds them, below the user's home unless it is absolute."""
    home_variable: Text | None = None
    """A variable that names another such folder."""
    files: Text | None = None
    """A conversation's file in that folder, with `*`, and `{id}` or its first 8 characters `{id8}`."""
    subagent_files: Text | None = None
    """The files of the subagents of the conversation `{id}`. Only their usage is read."""
    session: str | None = None
    """The field of the first rows with the conversation's id. `{id8}` needs it."""
    folder: str | None = None
    """The field of the first rows with the conversation's folder."""
    folder_file: Text | None = None
    """Or a file that holds that folder's path, relative to the conversation's file."""
    live: Text | None = None
    """A file that exists while the process `{pid}` has the conversation `{id}` open; in `home`, or in `{folder}`."""
    live_session: str | None = None
    """The field with the id in that file's JSON, if its path has no `{id}`."""
    log: Text | None = None
    """The log of the process `{pid}`, in `home`. It is read while the agent has no `live` file, or several."""
    log_opened: Text | None = None
    """The text that stands before the id, in that log's line for a conversation that was opened."""
    id: str = "id"
    """The field with a row's id."""
    time: str = "timestamp"
    """The field with a row's time, in ISO 8601 or as Unix seconds or milliseconds."""
    hidden: str | None = None
    """A field that marks the items of a list that are not text for a reader, such as thoughts."""
    prompt: Rows = Rows()
    answer: Rows = Rows()
    error: Rows = Rows()
    end: Rows = Rows()
    tool_call: Rows = Rows()
    tool_result: Rows = Rows()
    usage: UsageRows = UsageRows()


class CustomBackend(Struct, frozen=True, forbid_unknown_fields=True):
    """Any other agent. The patterns are regular expressions, in which `^` and `$` match at each line."""

    command: Annotated[tuple[Text, ...], Meta(min_length=1)]
    """The program and its arguments."""
    idle: str
    """Matches the editor's prompt at the start of the cursor's line. Anything after it is a draft."""
    busy: str | None = None
    """Matches the screen during a turn."""
    waiting: str | None = None
    """Matches the screen while a dialog needs a person."""
    limited: str | None = None
    """Matches the screen at a usage limit."""
    process: str | None = None
    """Matches the agent's command line; by default, it must run `command`."""
    model_flag: Text | None = None
    """The option that takes `--model`."""
    text_prefix: str = "Prompt: "
    """Put before a prompt that starts with `!` or `/`, or is `exit` or `quit`."""
    starting: str | None = None
    """Matches the screen until the agent is ready."""
    rejected: str | None = None
    """Matches the screen above the editor if a hook has rejected the last prompt."""
    other_modes: tuple[str, ...] = ()
    """Options and subcommands with which the program is not the interactive agent."""
    outer_marks: tuple[str, ...] = ()
    """Glob patterns of the variables that the agent sets for its children. No member inherits them."""
    endpoint_variables: tuple[str, ...] = ()
    """Glob patterns of the variables that choose its provider. A resume with other values is refused."""
    install_hint: str = ""
    """The command that installs it."""
    tested_version: str | None = None
    """`doctor` warns if the program has another."""
    version_flag: Text = "--version"
    """The option that prints the version."""
    launch: LaunchArguments = LaunchArguments()
    permissions: Profiles = Profiles()
    settings: OwnSettings = OwnSettings()
    tools: Tools = Tools()
    editor: Editor = Editor()
    title: Title = Title()
    record: RecordFiles = RecordFiles()
