// Runs inside opencode's TUI and keeps one small file for Rostra up to date. plugin_state.py reads it.
// It also keeps a person's keys out of a prompt that Rostra has just submitted.
import { createHash } from "node:crypto"
import { renameSync, rmSync, writeFileSync } from "node:fs"
import { fileURLToPath } from "node:url"

// Named by pid, because an opencode that this agent starts inherits the plugin.
const file = fileURLToPath(new URL(`signal-${process.pid}.json`, import.meta.url))
const sizesFile = fileURLToPath(new URL("context-sizes.json", import.meta.url))
const TAKE_UP_MS = 15000
const HOLD_MS = 5000

function contextSizes(providers) {
  const sizes = providers.flatMap((provider) =>
    Object.entries(provider.models).map(([id, model]) => [`${provider.id}/${id}`, model.limit?.context ?? 0]),
  )
  return JSON.stringify(Object.fromEntries(sizes))
}

function replace(path, text) {
  writeFileSync(`${file}.new`, text, { mode: 0o600 })
  renameSync(`${file}.new`, path)
}

// opencode reads its editor some time after the submit key, and in a new conversation only once that exists. Input in
// between would be sent along, so it is held back and then passed on. This applies only to text that was last pasted,
// as Rostra's is, since an input method may deliver its last character after the submit key.
function holdInputDuringSubmit(api) {
  const input = api.renderer.keyInput
  const watched = new WeakSet()
  let pasted = false
  let held

  function hold(editor) {
    if (held || !pasted || !editor.plainText) return
    held = []
    const submitted = editor.plainText
    const until = Date.now() + HOLD_MS
    const timer = setInterval(() => {
      if (!editor.isDestroyed && editor.plainText === submitted && Date.now() < until) return
      clearInterval(timer)
      const waiting = held
      held = undefined
      for (const passOn of waiting) passOn()
    }, 5)
  }

  function watch(editor) {
    if (!editor?.onSubmit || watched.has(editor)) return
    watched.add(editor)
    const submit = editor.onSubmit
    editor.onSubmit = (event) => {
      hold(editor)
      submit(event)
    }
  }

  function keep(event, passOn) {
    event.preventDefault()
    event.stopPropagation()
    held.push(passOn)
  }

  function onKey(key) {
    if (held) keep(key, () => input.processParsedKey(key))
    else if (key.sequence >= " " && !key.ctrl && !key.meta) pasted = false
  }

  function onPaste(paste) {
    if (held) return keep(paste, () => input.processPaste(paste.bytes, paste.metadata))
    pasted = true
    watch(api.renderer.currentFocusedRenderable)
  }

  input.prependListener("keypress", onKey)
  input.prependListener("paste", onPaste)
  api.lifecycle.onDispose(() => {
    input.off("keypress", onKey)
    input.off("paste", onPaste)
    pasted = false
  })
}

async function tui(api) {
  let opened = false
  let written = ""
  let providers = 0
  let text
  let lastAnswer
  // Enter empties the editor at once, but the status is idle until the server has taken the prompt up.
  let entered

  function observe() {
    const route = api.route.current
    const shown = route.name === "session" ? api.state.session.get(route.params.sessionID) : undefined
    let session = shown
    while (session?.parentID) session = api.state.session.get(session.parentID)
    const status = session && api.state.session.status(session.id)
    lastAnswer = session && api.state.session.messages(session.id).findLast(({ role }) => role === "assistant")?.id
    opened ||= Boolean(shown)
    text = api.renderer.currentFocusedRenderable?.plainText
    if (entered && (entered.lastAnswer !== lastAnswer || Date.now() > entered.until)) entered = undefined
    return {
      ready: Boolean(api.state.ready) && (route.name !== "session" || Boolean(shown)),
      opened,
      session_id: session?.id,
      status: status && status.type !== "idle" ? status.type : entered && !text ? "busy" : "idle",
      retry_message: status?.message,
      retry_at: status?.next,
      menu: api.ui.dialog.open,
      // A digest, so that no draft is written to disk.
      editor: typeof text === "string" ? createHash("sha256").update(text).digest("hex") : undefined,
    }
  }

  // A prompt that a plugin's hook rejects raises no event, only a notice on the screen.
  function noticeRejection(frame) {
    if (!entered) return
    if (new TextDecoder().decode(frame?.getRealCharBytes?.()).includes("Failed to send prompt")) giveUp()
  }

  function giveUp() {
    entered = undefined
  }

  function report(frame) {
    try {
      noticeRejection(frame)
      const now = JSON.stringify(observe())
      if (now === written) return
      if (providers !== api.state.provider.length) replace(sizesFile, contextSizes(api.state.provider))
      providers = api.state.provider.length
      replace(file, now)
      written = now
    } catch {
      withdraw()
    }
  }

  function withdraw() {
    written = ""
    try {
      rmSync(file, { force: true })
    } catch {
      // Nothing of ours may break the person's agent.
    }
  }

  function pressed(key) {
    const sends = key.name === "return" && !api.ui.dialog.open && text?.trim() && !text.startsWith("/")
    if (sends) entered = { lastAnswer, until: Date.now() + TAKE_UP_MS }
  }

  api.renderer.keyInput.prependListener("keypress", pressed)
  holdInputDuringSubmit(api)
  api.event.on("session.error", giveUp)
  // Before each frame, so that the file is never older than the screen.
  api.renderer.addPostProcessFn(report)
  const timer = setInterval(report, 1000)
  api.lifecycle.onDispose(() => {
    api.renderer.removePostProcessFn(report)
    api.renderer.keyInput.off("keypress", pressed)
    clearInterval(timer)
    withdraw()
  })
  report()
}

export default { id: "rostra", tui }
