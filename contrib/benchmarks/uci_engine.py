"""A UCI engine as a subprocess, for the benchmarks."""

import subprocess
import sys


class Engine:
    def __init__(self, program: str, options: dict[str, str]) -> None:
        self.process = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        settings = [f"setoption name {name} value {value}" for name, value in options.items()]
        self.ask(["uci"], "uciok")
        self.ask([*settings, "isready"], "readyok")

    def send(self, commands: list[str]) -> None:
        assert self.process.stdin
        self.process.stdin.write("".join(f"{command}\n" for command in commands))
        self.process.stdin.flush()

    def ask(self, commands: list[str], last_word: str) -> list[str]:
        """Sends the commands, and reads up to the first line that starts with `last_word`."""
        assert self.process.stdout
        self.send(commands)
        lines = []
        for line in self.process.stdout:
            if line.startswith("info string ERROR"):
                sys.exit(line.strip())
            lines.append(line)
            if line.startswith(last_word):
                return lines
        sys.exit(f"{self.process.args!r} ended before {last_word}")

    def close(self) -> None:
        self.process.communicate("quit\n")
