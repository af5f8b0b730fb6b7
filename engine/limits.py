"""Sizes that are refused before any work is done."""

PROMPT_BYTES = 256 * 1024
PROMPT_IMAGES = 6
IMAGE_BYTES = 20 * 1024 * 1024
MESSAGE_BYTES = 64 * 1024
CONFIG_BYTES = 1024 * 1024
PLAN_TASKS = 5000
WAITING_PROMPTS = 32
PAGE_BYTES = 64 * 1024
TOOL_PAGE_BYTES = 13 * 1024
"""A page over MCP. With the rest of its receipt it stays under 20 KB, beyond which pi and Copilot CLI cut an answer."""
