"""The `pentachess` command."""

import os
import signal
import sys

from . import _native


def _own_script() -> str:
    """The installed command, which a match starts again as its engines and its watchdog."""
    started = os.path.abspath(sys.argv[0])
    if __name__ != "__main__":
        return started
    from importlib.metadata import files

    scripts = (file for file in files("pentachess") or () if file.name in ("pentachess", "pentachess.exe"))
    return next((os.path.abspath(script.locate()) for script in scripts), "pentachess")


def main() -> int:
    """Runs the program with this process's arguments, and returns its exit code."""
    # Python's handler would only take note of Ctrl-C, for when the program has returned.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.environ["PENTACHESS_PROGRAM"] = _own_script()
    return _native.run_program(["pentachess", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
