"""Measure this site beside boardgame.io, or beside another `oldmaid`, in alternating rounds.

It needs Linux and Node 20, and for `--store postgres` also PostgreSQL and Redis.
"""

import json
import statistics
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from benchmarks.peer.arguments import OWN_OLDMAID, count, executable
from benchmarks.peer.contenders import BoardgameIO, Contender, OldMaid
from benchmarks.peer.processes import free_port
from core.open_files import allow_many_sockets

HERE = Path(__file__).parent
LONGEST_SEATING_SECONDS = 600
LABELS = {
    "moves_per_s": "Moves a second",
    "cpu_ms": "CPU a move, ms",
    "p50_ms": "p50, ms",
    "p99_ms": "p99, ms",
    "kb_per_socket": "KB a socket",
    "cpu_ms_per_socket": "CPU to seat, ms",
}

Figures = dict[str, float]


def main() -> None:
    options = parse_arguments()
    allow_many_sockets()
    install = ["npm", "install", "--silent", "--no-package-lock", "--no-audit", "--no-fund"]
    subprocess.run(install, cwd=HERE, check=True)

    contenders: dict[str, Contender] = {"this site": OldMaid(options.oldmaid)}
    if options.against:
        contenders["the other"] = OldMaid(options.against)
    else:
        contenders["boardgame.io"] = BoardgameIO()
    rounds: dict[str, list[Figures]] = {name: [] for name in contenders}
    order = list(contenders)
    for number in range(1, options.rounds + 1):
        with ThreadPoolExecutor(len(order) if options.together else 1) as pool:
            measured = pool.map(lambda name: measure(contenders[name], options), order)
            for name, figures in zip(order, measured, strict=True):
                rounds[name].append(figures)
                print(f"Round {number}, {name}: {figures['moves_per_s']:.0f} a second", flush=True)
        # So that a machine which is slowing down or speeding up favours neither.
        order.reverse()

    report(rounds)
    for name, every_round in rounds.items():
        if faults := sum(figures["faults"] for figures in every_round):
            sys.exit(f"{faults} refusals, lost sockets or stuck tables on {name}.")


def parse_arguments() -> Namespace:
    parser = ArgumentParser(prog="python -m benchmarks.peer", description=__doc__)
    parser.add_argument(
        "--oldmaid", type=executable, default=OWN_OLDMAID, help="The one to measure."
    )
    parser.add_argument("--against", type=executable, help="Another, in boardgame.io's place.")
    parser.add_argument("--store", choices=["embedded", "postgres"], default="embedded")
    parser.add_argument("--rounds", type=count, default=3)
    parser.add_argument("--tables", type=count, default=100, help="Of four seats, all playing.")
    parser.add_argument("--idle-tables", type=count, default=0, help="More, that only connect.")
    parser.add_argument("--seconds", type=count, default=5, help="Of each measurement.")
    parser.add_argument(
        "--together", action="store_true", help="Load both at once. Then compare only their costs."
    )
    return parser.parse_args()


def measure(contender: Contender, options: Namespace) -> Figures:
    port = free_port()
    with ExitStack() as stack:
        load = {
            "protocol": contender.protocol,
            "port": port,
            "pids": contender.start(stack, port, on_postgres=options.store == "postgres"),
            "tables": options.tables,
            "idle_tables": options.idle_tables,
            "seconds": options.seconds,
        }
        printed = subprocess.check_output(
            ["node", HERE / "client/main.js", json.dumps(load)],
            timeout=LONGEST_SEATING_SECONDS + 2 * options.seconds,
        )
    return dict(json.loads(printed))


def report(rounds: dict[str, list[Figures]]) -> None:
    print(f"\n{'Median':16}" + "".join(f"{name:>14}" for name in (*rounds, "ratio")))
    for figure, label in LABELS.items():
        ours, theirs = (statistics.median(r[figure] for r in each) for each in rounds.values())
        ratio = f"{ours / theirs:.2f}" if theirs else ""
        print(f"{label:16}{ours:14.2f}{theirs:14.2f}{ratio:>14}")


if __name__ == "__main__":
    main()
