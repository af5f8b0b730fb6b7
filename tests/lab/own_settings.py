"""Settings that people give their agents: other keys, vim mode, prompt hooks and MCP servers."""

import json
import os
import shutil

# HOOK:slow takes four seconds. HOOK:hold lasts until the test removes the file that it makes.
SHELL_HOOK = """case "$(cat)" in
*HOOK:reject*) echo no >&2; exit 2;;
*HOOK:stop*) echo '{"continue": false, "stopReason": "no"}';;
*HOOK:slow*) sleep 4;;
*HOOK:hold*) touch "$1/hook-holds"; while [ -e "$1/hook-holds" ]; do sleep 0.1; done;;
esac
"""
PLUGIN_HOOK = """import { existsSync, writeFileSync } from "node:fs"
const sleep = (ms) => new Promise((done) => setTimeout(done, ms))
const file = `${process.env.LAB_DIR}/hook-holds`
export const Hook = async () => ({
  "chat.message": async (_, { parts }) => {
    const text = JSON.stringify(parts)
    if (/HOOK:(reject|stop)/.test(text)) throw new Error("no")
    if (text.includes("HOOK:slow")) await sleep(4000)
    if (text.includes("HOOK:hold")) for (writeFileSync(file, ""); existsSync(file); ) await sleep(100)
  },
})
"""
CODEX_KEYS = """[tui.keymap]
composer.submit = "{submit}"
editor.insert_newline = "enter"
chat.interrupt_turn = "f12"
"""


def add_json(lab, name, **settings):
    path = lab.home / name
    lab.write(path, json.dumps((json.loads(path.read_text()) if path.exists() else {}) | settings))


def add_to_codex(lab, toml):
    path = lab.home / ".codex/config.toml"
    lab.write(path, path.read_text() + toml)


def bind_claude_keys(lab, bindings):
    add_json(lab, ".claude/keybindings.json", bindings=[{"context": "Chat", "bindings": bindings}])


def remap_keys(lab, backend, submit="ctrl+j"):
    """Enter makes a new line, another key submits, and Escape no longer interrupts."""
    if backend == "claude":
        editing = {"enter": "chat:newline", submit: "chat:submit"}
        bind_claude_keys(lab, editing | {"escape": None, "ctrl+x q": "chat:cancel"})
    elif backend == "codex":
        add_to_codex(lab, CODEX_KEYS.format(submit=submit.replace("+", "-")))
    else:
        keybinds = {
            "input_submit": submit.replace("enter", "return"),
            "input_newline": "return",
            "session_interrupt": "<leader>i",
        }
        add_json(lab, ".config/opencode/tui.json", keybinds=keybinds)


def turn_on_vim_mode(lab, backend):
    if backend == "claude":
        add_json(lab, ".claude/settings.json", editorMode="vim")
    else:
        add_to_codex(lab, "[tui]\nvim_mode_default = true\n")


def add_prompt_hook(lab, backend):
    """Add a hook that obeys the `HOOK:` words in a prompt. Returns the flags with which the agent runs it unasked."""
    if backend == "opencode":
        lab.write(lab.home / ".config/opencode/plugins/hook.js", PLUGIN_HOOK)
        return []
    command = f"sh {lab.write(lab.dir / 'hook.sh', SHELL_HOOK)} {lab.dir}"
    hooks = {"UserPromptSubmit": [{"hooks": [{"type": "command", "command": command}]}]}
    add_json(lab, ".claude/settings.json" if backend == "claude" else ".codex/hooks.json", hooks=hooks)
    return ["--dangerously-bypass-hook-trust"] if backend == "codex" else []


def add_hook_for_members(lab, backend):
    """Add the prompt hook, and a wrapper for any flags that it needs. Returns the PATH that has the wrapper."""
    if flags := add_prompt_hook(lab, backend):
        script = f'#!/bin/sh\nexec {shutil.which(backend, path=lab.env["PATH"])} {" ".join(flags)} "$@"\n'
        lab.write(lab.dir / "bin" / backend, script).chmod(0o755)
    return os.pathsep.join([str(lab.dir / "bin"), lab.env["PATH"]])


def add_mcp_server(lab, backend, argv):
    if backend == "claude":
        add_json(lab, ".claude.json", mcpServers={"own": {"command": argv[0], "args": argv[1:]}})
    elif backend == "codex":
        server = {"command": argv[0], "args": argv[1:], "env_vars": ["LAB_DIR"]}
        add_to_codex(lab, "[mcp_servers.own]\n" + "".join(f"{key} = {json.dumps(server[key])}\n" for key in server))
    else:
        add_json(lab, ".config/opencode/opencode.json", mcp={"own": {"type": "local", "command": argv}})
