"""What an idle `oldmaid serve` costs. benchmarks/README.md has the method."""

import time
from argparse import ArgumentParser
from contextlib import ExitStack
from pathlib import Path

from benchmarks.peer.arguments import OWN_OLDMAID, count, executable
from benchmarks.peer.contenders import OldMaid
from benchmarks.peer.processes import free_port

# Past the start, and the first run of each job that beat repeats by the minute.
SETTLING_SECONDS = 65


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.idle", description=__doc__)
    parser.add_argument("--against", type=executable, help="Another `oldmaid`, run alongside.")
    parser.add_argument("--seconds", type=count, default=60)
    options = parser.parse_args()
    builds = {"this site": OWN_OLDMAID, "the other": options.against}
    with ExitStack() as stack:
        pids = {
            name: OldMaid(program).start(stack, free_port(), on_postgres=False)[0]
            for name, program in builds.items()
            if program
        }
        time.sleep(SETTLING_SECONDS)
        before = {name: used_by(pid) for name, pid in pids.items()}
        time.sleep(options.seconds)
        for name, pid in pids.items():
            cpu, written = (
                (now - then) / options.seconds
                for now, then in zip(used_by(pid), before[name], strict=True)
            )
            print(f"{name}: {cpu:.2%} of a core, {written:,.0f} bytes a second to disk")


def used_by(pid: int) -> tuple[float, int]:
    """Seconds of CPU time, and bytes written to disk, from Linux's /proc."""
    ticks = Path(f"/proc/{pid}/stat").read_text().split(") ")[1].split()[11:13]
    io = dict(line.split(": ") for line in Path(f"/proc/{pid}/io").read_text().splitlines())
    return sum(map(int, ticks)) / 100, int(io["write_bytes"])


if __name__ == "__main__":
    main()
