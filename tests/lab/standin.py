"""A stand-in agent, for load and faults. It logs each prompt to `$LAB_DIR/standin.jsonl`.

It knows the model's `LAB:slow=N`, `LAB:run=COMMAND` and `LAB:ask=COMMAND`. `LAB:deaf` makes it stop showing pastes.
"""

import json
import os
import re
import subprocess
import sys
import time
import tty


def use_standin(lab):
    """Adds the backend `standin`."""
    command = json.dumps([sys.executable, "-IS", __file__])
    lab.configure(f"[backends.standin]\ncommand = {command}\nidle = '^> '\nbusy = '^~ working'\nwaiting = '^~ allow'")


def received(lab, member=None):
    """The prompts that the stand-ins were given, in order."""
    log = lab.dir / "standin.jsonl"
    rows = [json.loads(line) for line in log.read_bytes().splitlines()] if log.exists() else []
    return [row["text"] for row in rows if member in (None, row["member"])]


def draw(text):
    os.write(1, ("\x1b[2J\x1b[H" + text.replace("\n", "\r\n")).encode())


def turn(prompt):
    with open(os.path.join(os.environ["LAB_DIR"], "standin.jsonl"), "a") as log:
        print(json.dumps({"member": os.environ.get("ROSTRA_MEMBER"), "text": prompt}), file=log)
    for kind, value in re.findall(r"LAB:(slow|run|ask)=(.*)", prompt):
        if kind == "ask":
            draw(f"~ allow {value}?\n1. Yes\n2. No\n")
            if os.read(0, 1) != b"1":
                continue
        draw("~ working\n")
        if kind == "slow":
            time.sleep(float(value.split()[0]))
        else:
            subprocess.run(value, shell=True, stdin=subprocess.DEVNULL, capture_output=True)


def main():
    tty.setraw(0)
    os.write(1, b"\x1b[?2004h")
    draft, pending, deaf = "", b"", False
    while True:
        draw("stand-in\n> " + ("" if deaf else draft))
        if not (data := os.read(0, 1 << 20)):
            return
        pending += data
        while key := re.match(rb"\x1b\[200~(.*?)\x1b\[201~|[^\x1b]", pending, re.DOTALL):
            pending = pending[key.end() :]
            if key[0] == b"\r":
                turn(draft)
                draft, deaf = "", "LAB:deaf" in draft
            elif key[0] == b"\x04":
                return
            else:
                draft = "" if key[0] == b"\x15" else draft + (key[1] or key[0]).decode().replace("\r", "\n")


if __name__ == "__main__":
    main()
