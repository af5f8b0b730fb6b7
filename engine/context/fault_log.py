"""The log of faults: each unexpected exception with its full traceback, private, redacted and rotated."""

import errno
import fcntl
import logging
import os
import time
import traceback
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler

from rostra.engine import VERSION
from rostra.engine.config import paths
from rostra.engine.errors import RostraError, Unavailable
from rostra.engine.system.files import make_private_folder
from rostra.engine.system.redaction import redact

MAX_BYTES = 1024 * 1024
OLD_FILES = 2
REPEAT_SECONDS = 600
"""A process that meets the same fault again, as a loop does, logs it no more often."""
_logged_at: dict[tuple[str, str], float] = {}


def _open_private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


class _PrivateHandler(RotatingFileHandler):
    def _open(self) -> TextIOWrapper:
        return open(self.baseFilename, "a", encoding="utf-8", errors="backslashreplace", opener=_open_private)

    def handleError(self, record: logging.LogRecord) -> None:
        """Raise the error that is being handled. The base class would print it, over the TUI."""
        raise


def _write(path: str, text: str) -> None:
    """Append one entry. The file is opened anew under a lock, because another process may have rotated it."""
    make_private_folder(os.path.dirname(path))
    with open(f"{path}.lock", "ab", opener=_open_private) as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        handler = _PrivateHandler(path, maxBytes=MAX_BYTES, backupCount=OLD_FILES)
        handler.setFormatter(logging.Formatter(f"%(asctime)s Rostra {VERSION}, process %(process)d: %(message)s"))
        logger = logging.Logger("rostra.faults")
        logger.addHandler(handler)
        try:
            logger.error("%s", text)
        finally:
            handler.close()


def record(error: BaseException, source: str) -> str:
    """Log a fault, and return a sentence that says where it is. `source` is the verb, duty or front end that met it."""
    path, now = paths.fault_log(os.environ), time.monotonic()
    text = redact(f"{source}\n{''.join(traceback.format_exception(error))}")
    if now - _logged_at.get((path, text), -REPEAT_SECONDS) >= REPEAT_SECONDS or not os.path.exists(path):
        try:
            _write(path, text)
        except OSError as failure:
            return f"The traceback could not be written to {path}: {failure.strerror}."
        if len(_logged_at) >= 100:
            _logged_at.clear()
        _logged_at[path, text] = now
    return f"The traceback is in {path}."


def explain(error: BaseException, source: str) -> RostraError:
    """Turn any exception into the error that a user is shown. One that is not a `RostraError` is logged."""
    if isinstance(error, RostraError):
        return error
    where = record(error, source)
    if isinstance(error, OSError):
        reason = "disk_full" if error.errno in (errno.ENOSPC, errno.EDQUOT) else "system_error"
        way = " From an agent's sandbox, use the `rostra` MCP tools instead." if error.errno == errno.EROFS else ""
        return Unavailable(reason, f"{error.filename or 'The system says'}: {error.strerror or error}.{way} {where}")
    frames = traceback.extract_tb(error.__traceback__)
    place = f" at {os.path.basename(frames[-1].filename)}:{frames[-1].lineno}" if frames else ""
    words = redact(str(error)).removesuffix(".")
    return RostraError("internal_error", f"A fault in Rostra: {type(error).__name__}{place}: {words}. {where}")
