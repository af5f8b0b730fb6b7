"""Check the machine and what is stored. No check changes a file."""

from typing import Literal

from msgspec import Struct


class Check(Struct):
    name: str
    status: Literal["ok", "warning", "error", "unavailable"]
    message: str
    remedy: str | None = None
