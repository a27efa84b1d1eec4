"""Run before pip: on a machine that the dependencies do not support, says so and what to do."""

import platform
import shutil
import sys


def obstacle(system: str, processor: str, bits: int, has_rust: bool) -> str:
    if bits < 64:
        return (
            "Old Maid needs a 64-bit system, since several of its libraries have no 32-bit build. "
            "On a Raspberry Pi 3 or later, install the 64-bit Raspberry Pi OS."
        )
    if (system, processor) == ("Darwin", "x86_64") and not has_rust:
        return (
            "Old Maid needs the libraries cryptography and cbor2, which have no build for an "
            "Intel Mac. Use the container in docs/operating.md, or install Rust and OpenSSL so "
            "that pip can compile them. On a Mac with Apple silicon, delete .venv and use a "
            "Python that is built for it."
        )
    return ""


if __name__ == "__main__":
    # Python's own word size, because a 32-bit Raspberry Pi OS may run on a 64-bit kernel.
    bits = sys.maxsize.bit_length() + 1
    has_rust = bool(shutil.which("cargo"))
    sys.exit(obstacle(platform.system(), platform.machine(), bits, has_rust) or 0)
