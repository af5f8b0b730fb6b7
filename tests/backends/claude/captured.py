"""Real screens, kept with what they meant. `LAB_KEEP_SCREENS=1 pytest test_states.py` captures them again."""

import json
import os
from pathlib import Path

from rostra.engine.backends.claude import state

FOLDER = Path(__file__).parent / "screens"
FIELDS = ("cursor_x", "cursor_y", "cursor_visible", "width")


def keep(name, sight, reading):
    if not os.environ.get("LAB_KEEP_SCREENS"):
        return
    facts = state.read_pid_file(sight.conversation.home, sight.process)
    lab_folder = os.environ["LAB_DIR"]
    kept = {
        "means": [reading.state, reading.editor],
        "facts": {key: facts[key] for key in ("status", "waitingFor") if key in facts},
        "screen": {field: getattr(sight.screen, field) for field in FIELDS}
        | {"rows": [row.replace(lab_folder, "/lab".ljust(len(lab_folder), "_")) for row in sight.screen.rows]},
    }
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / f"{name}.json").write_text(json.dumps(kept, indent=1, ensure_ascii=False) + "\n")


def load():
    return {path.stem: json.loads(path.read_text()) for path in sorted(FOLDER.glob("*.json"))}
