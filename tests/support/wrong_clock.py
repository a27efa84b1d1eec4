"""`oldmaid`, on a wall clock that is wrong by the seconds in a file, which may change."""

import sys
import threading
import time
from pathlib import Path

import time_machine

from config.cli import main


def oldmaid_on_wrong_clock(file, seconds):
    file.write_text(str(seconds))
    return [sys.executable, __file__, file]


def follow(file, clock, applied):
    while True:
        time.sleep(0.05)
        if (text := file.read_text()) and float(text) != applied:
            clock.shift(float(text) - applied)
            applied = float(text)


if __name__ == "__main__":
    file = Path(sys.argv.pop(1))
    offset = float(file.read_text())
    clock = time_machine.travel(time.time() + offset).start()
    threading.Thread(target=follow, args=(file, clock, offset), daemon=True).start()
    main()
