"""The variables by which each agent marks the processes that it starts, as patterns.

Every command that starts a program needs them all, so they are here, where no backend has to be loaded for them.
"""

CLAUDE = (
    *("AI_AGENT", "CLAUDECODE", "CLAUDE_PID", "CLAUDE_EFFORT", "CLAUDE_PROJECT_DIR", "CLAUDE_ENV_FILE"),
    *("CLAUDE_CODE_CHILD_*", "CLAUDE_CODE_MESSAGING_*", "CLAUDE_CODE_PERSONS_*", "CLAUDE_CODE_STARTER_*"),
    *("CLAUDE_CODE_ENTRYPOINT", "CLAUDE_CODE_EXECPATH", "CLAUDE_CODE_SESSION_*"),
)
CODEX = (
    "CODEX_THREAD_ID",
    "CODEX_SESSION_ID",
    "CODEX_TOOL_CALL_ID",
    "CODEX_VERSION",
    "CODEX_CI",
    "CODEX_SANDBOX",
    "CODEX_SANDBOX_NETWORK_DISABLED",
    "CODEX_PERMISSION_PROFILE",
    "CODEX_MANAGED_BY_*",
    "CODEX_MANAGED_PACKAGE_ROOT",
    "CODEX_APPLY_PATCH_*",
)
OPENCODE = (
    "OPENCODE",
    "OPENCODE_PID",
    "OPENCODE_CLIENT",
    "OPENCODE_TERMINAL",
    "OPENCODE_WORKSPACE_ID",
    "AGENT",
    "npm_config_user_agent",
)
ALL = (*CLAUDE, *CODEX, *OPENCODE)
