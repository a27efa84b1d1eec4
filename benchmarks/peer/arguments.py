"""What the benchmarks' command lines share."""

import shutil
import sys
from argparse import ArgumentTypeError
from pathlib import Path

OWN_OLDMAID = Path(sys.executable).with_name("oldmaid")


def executable(name: str) -> Path:
    if (path := shutil.which(name)) is None:
        raise ArgumentTypeError(f"{name} is not a program")
    return Path(path).absolute()


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError("give a whole number above 0")
    return int(text)
