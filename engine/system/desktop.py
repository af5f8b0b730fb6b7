"""The desktop's notifications and clipboard, and a terminal's bell."""

import os
import re
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress

from rostra.engine.errors import Unavailable

_APPLESCRIPT = ("on run argv", 'display notification (item 1 of argv) with title "Rostra"', "end run")


def notify(text: str, env: Mapping[str, str], seconds: float) -> None:
    """Show a desktop notification. Do nothing on a machine without a desktop."""
    if sys.platform == "darwin":
        argv = ["osascript", *(word for line in _APPLESCRIPT for word in ("-e", line)), "--", text]
    else:
        # As the summary, because a body is read as markup.
        argv = ["notify-send", "--app-name=Rostra", "--", text]
    nowhere = subprocess.DEVNULL
    with suppress(FileNotFoundError, subprocess.TimeoutExpired):
        subprocess.run(argv, env=env, stdin=nowhere, stdout=nowhere, stderr=nowhere, timeout=seconds, check=False)


def read_clipboard_image(env: Mapping[str, str]) -> bytes:
    """Return the image on the desktop's clipboard, as a PNG."""
    if sys.platform == "darwin":
        argv = ["osascript", "-e", "the clipboard as «class PNGf»"]
    elif env.get("WAYLAND_DISPLAY"):
        argv = ["wl-paste", "--type", "image/png"]
    elif env.get("DISPLAY"):
        argv = ["xclip", "-selection", "clipboard", "-target", "image/png", "-out"]
    else:
        raise Unavailable("no_clipboard", "No desktop's clipboard can be reached from here. Name the image with `@`.")
    try:
        data = subprocess.run(
            argv, env=env, stdin=subprocess.DEVNULL, capture_output=True, timeout=5, check=False
        ).stdout
    except (OSError, subprocess.TimeoutExpired):
        raise Unavailable(
            "no_clipboard", f"The clipboard is read with `{argv[0]}`, which is missing or silent."
        ) from None
    if found := re.fullmatch(rb"\W*data PNGf([0-9A-F]+)\W*", data):
        data = bytes.fromhex(found[1].decode())
    if not data.startswith(b"\x89PNG"):
        raise Unavailable("no_clipboard", "The clipboard holds no image.")
    return data


def ring_bell(terminal: str) -> None:
    """Ring a terminal's bell. Never wait for a terminal that has stopped reading, or that has just been closed."""
    with suppress(OSError):
        descriptor = os.open(terminal, os.O_WRONLY | os.O_NOCTTY | os.O_NONBLOCK)
        try:
            os.write(descriptor, b"\a")
        finally:
            os.close(descriptor)
