#!/usr/bin/env python3
"""Prints a server's memory over a long recorded session on the Hollow, with its kit and objects.

Desktop clients and a browser come and go, a third of the former without a goodbye, while the map and the kit are
edited. Run packaging/web first. Only Linux tells a process's memory.
"""

import argparse
import re
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from harness import MAPS, Editor, browser

ROUND_SECONDS = 10
BOTS = 8


def megabytes(process: subprocess.Popen[bytes]) -> float:
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split("VmRSS:")[1].split()[0]) * 1024 / 1e6


def edit(folder: Path, number: int) -> None:
    """Changes an enemy in the kit, and moves an object in the map there and back."""
    kit, level = folder / "kit.ron", folder / "hollow.ron"
    kit.write_text(re.sub(r"health: \d+", f"health: {20 + number}", kit.read_text(), count=1))
    step = 1 if number % 2 else -1
    moved = lambda found: f"{found[1]}{int(found[2]) + step}"
    level.write_text(re.sub(r'(kind: "\w+", at: \()(\d+)', moved, level.read_text(), count=1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("editor", type=Path)
    parser.add_argument("--minutes", type=int, default=10)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, browser("chromium", Path(scratch), 500, 400) as page:
        editor = Editor(arguments.editor, Path(scratch))
        folder = shutil.copytree(MAPS / "hollow", Path(scratch, "hollow"))
        address = editor.publish("join.html", "--join-only")
        with editor.serving(folder / "hollow.ron", "--watch", "--record", Path(scratch, "run.dfrec")) as invite:
            start, minute, rounds = time.monotonic(), 1, 0
            while minute <= arguments.minutes:
                rounds += 1
                command = [editor.program, "join", invite, "--bots", str(BOTS), "--seconds", str(ROUND_SECONDS)]
                with subprocess.Popen(command, stdout=subprocess.DEVNULL) as desktop:
                    page.open(f"{address}#join={invite}")
                    page.wait_for_play()
                    edit(folder, rounds)
                    time.sleep(ROUND_SECONDS / 2)
                    if rounds % 3 == 0:
                        desktop.kill()
                if time.monotonic() - start >= 60 * minute:
                    joins = editor.log().count(" joined (")
                    print(f"minute {minute}: {joins} joins, {rounds} edits, {megabytes(editor.server):.1f} MB", flush=True)
                    minute += 1
            assert editor.log().count("note: reloaded") >= rounds, "the server has missed edits"


if __name__ == "__main__":
    main()
