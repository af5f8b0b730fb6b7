"""A program on a terminal of its own, with the time at which each piece of its output came."""

import os
import re
import subprocess
import termios
import threading
import time

ROWS, COLUMNS = 40, 140


class Terminal:
    def __init__(self, *argv):
        self._ours, theirs = os.openpty()
        termios.tcsetwinsize(theirs, (ROWS, COLUMNS))
        self._pieces, self._news = [], threading.Condition()
        self.began = time.time()
        streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
        self.process = subprocess.Popen(argv, start_new_session=True, **streams)
        os.close(theirs)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self._reader.join()
        os.close(self._ours)

    def _read(self):
        while True:
            try:
                piece = os.read(self._ours, 1 << 16)
            except OSError:
                return
            with self._news:
                self._pieces.append((time.time(), piece))
                self._news.notify()

    def forget(self):
        with self._news:
            self._pieces.clear()

    def press(self, key):
        """Returns when it was pressed. What was drawn before is forgotten."""
        self.forget()
        now = time.time()
        os.write(self._ours, key.encode())
        return now

    def drawn(self, pattern, seconds=120):
        """When the output first matched."""

        def found():
            output = b""
            for at, piece in self._pieces:
                if re.search(pattern.encode(), output := output[-4096:] + piece):
                    return at
            return None

        with self._news:
            at = self._news.wait_for(found, seconds)
            assert at, f"No {pattern!r} in {b''.join(piece for _, piece in self._pieces)[-3000:]!r}"
        return at
