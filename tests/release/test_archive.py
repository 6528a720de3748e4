"""An archive of the program, unpacked into a folder with a space in its name."""

import json
import os
import re
import shutil
import subprocess
import threading
import time
import uuid
from contextlib import contextmanager
from pathlib import Path

import lief
import pexpect
import psutil
import pytest

ROOT = Path(__file__).parents[2]
# Only guards against a hang.
PATIENCE = 300
ENVIRONMENT = {**os.environ, "PENTACHESS_TABLES": "tables", "PENTACHESS_GAMES": "games"}
WINDOWS_LIBRARIES = r"(api-ms-win-.*|advapi32|bcryptprimitives|combase|kernel32|ntdll|ole32|oleaut32|shell32|user32|userenv|ws2_32)\.dll"


class Program:
    def __init__(self, path: Path, runner: str | None, folder: Path):
        self.path, self.runner, self.folder = path, runner, folder
        self.command = [*filter(None, [runner]), str(path)]
        self.is_windows = path.suffix == ".exe"
        # How it starts a copy of itself. Wine passes itself on to a child, and QEMU does not.
        self.own_command = [self.own_name(path)] if runner == "wine" else self.command

    def own_name(self, path: Path) -> str:
        """The path as the program's system writes it."""
        return "Z:" + str(path).replace("/", "\\") if self.runner == "wine" else str(path)

    @contextmanager
    def start(self, *arguments: str):
        command = [*self.command, *arguments]
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        with subprocess.Popen(command, cwd=self.folder, env=ENVIRONMENT, encoding="utf-8", **pipes) as process:
            watchdog = threading.Timer(PATIENCE, process.kill)
            watchdog.start()
            try:
                yield process
            finally:
                watchdog.cancel()
                process.kill()

    def run(self, *arguments: str, typed: str = "", refusal: str | None = None) -> str:
        with self.start(*arguments) as process:
            output, errors = process.communicate(typed, PATIENCE)
        assert (process.returncode != 0 and refusal in errors) if refusal else process.returncode == 0, output + errors
        return output

    def match(self, *flags: str, first: tuple[str, ...] = ()) -> list[str]:
        """The arguments for a short match against itself."""
        name, *arguments = self.own_command
        itself = [f"cmd={name}", *(f"arg={argument}" for argument in arguments)]
        engines = ["-engine", *itself, *first, "-engine", *itself]
        return ["match", "-variant", "gardner", *engines, "-each", "depth=3", "option.Hash=1", *flags]


def ask(engine: subprocess.Popen, command: str, answer_start: str) -> str:
    print(command, file=engine.stdin, flush=True)
    return next(line for line in engine.stdout if line.startswith(answer_start))


def wait_for_first_game(runner: subprocess.Popen) -> None:
    assert any(line.startswith("Finished game 1") for line in runner.stdout), runner.stderr.read()


def wait_until(condition, seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.fixture(scope="module")
def path(file, tmp_path_factory) -> Path:
    folder = tmp_path_factory.mktemp("my engines")
    shutil.unpack_archive(file, folder)
    [unpacked] = folder.iterdir()
    return unpacked / ("pentachess.exe" if "windows" in unpacked.name else "pentachess")


@pytest.fixture
def program(path, tmp_path, pytestconfig) -> Program:
    return Program(path, pytestconfig.getoption("runner"), tmp_path)


def test_it_holds_the_program_the_page_and_the_papers(path):
    names = {path.name, "pentachess.html", "README.txt", "LICENSE.txt", "LICENSE.third-party.txt"}
    assert {file.name for file in path.parent.iterdir()} == names
    notices = path.with_name("LICENSE.third-party.txt").read_text("utf-8")
    for words in ["\nvampirc-uci ", "\nclap ", "Apache License", "Rust's standard library"]:
        assert words in notices
    page_notices = path.with_name("pentachess.html").read_text("utf-8").rpartition("</html>")[2]
    for words in ["\npreact ", "\n@preact/signals-core ", "\nwasm-bindgen "]:
        assert words in page_notices


def test_it_needs_only_the_libraries_of_its_system(path):
    binary = lief.parse(path)
    if path.suffix == ".exe":
        libraries, allowed = [library.name.lower() for library in binary.imports], WINDOWS_LIBRARIES
    elif "macos" in path.parent.name:
        libraries, allowed = [library.name for library in binary.libraries], "/(usr/lib|System/Library)/.*"
        # Apple silicon runs nothing without one, if only the linker's.
        assert binary.has_code_signature and binary.header.cpu_type == lief.MachO.Header.CPU_TYPE.ARM64
    else:
        libraries, allowed = binary.libraries, r"(lib(c|dl|m|pthread|rt|util)|ld-linux.*)\.so\.\d"
        needs = [
            need.name for library in binary.symbols_version_requirement for need in library.get_auxiliary_symbols()
        ]
        assert max(int(need.split(".")[1]) for need in needs) <= 17, needs
    assert libraries and [name for name in libraries if not re.fullmatch(allowed, name)] == []


class TestRunning:
    def test_the_version_is_that_of_the_archive(self, program):
        assert program.path.parent.name.startswith("-".join(program.run("--version").split()) + "-")

    def test_the_bench_count_is_the_pinned_one(self, program):
        """Only a release build has the search's copies for each instruction set, so this is their test."""
        pinned = re.search(r"BENCH_NODES: u64 = ([\d_]+)", (ROOT / "tests/uci/program.rs").read_text("utf-8"))[1]
        assert program.run("bench").splitlines()[-1].split()[:2] == [str(int(pinned)), "nodes"]

    def test_it_wins_a_game_in_uci_on_two_threads(self, program):
        with program.start() as engine:
            ask(engine, "uci", "uciok")
            ask(engine, "setoption name Threads value 2\nisready", "readyok")
            moves = []
            while True:
                status = json.loads(ask(engine, f"position startpos moves {' '.join(moves)}\nstatus", "{"))
                if status["outcome"]:
                    break
                is_engines_turn = status["side_to_move"] == "white"
                first_legal = status["legal_moves"][0]["uci"]
                moves.append(ask(engine, "go depth 8", "bestmove").split()[1] if is_engines_turn else first_legal)
            assert status["outcome"]["result"] == "1-0", moves
            engine.communicate("quit\n", PATIENCE)
            assert engine.returncode == 0

    def test_it_mates_in_xboard(self, program):
        with program.start() as engine:
            assert "gardner" in ask(engine, "xboard\nprotover 2", "feature myname")
            assert (
                ask(engine, "new\nvariant gardner\nforce\nsetboard k4/5/1K3/5/4R w\nsd 4\ngo", "move") == "move e1e5\n"
            )

    @pytest.mark.skipif(os.name == "nt", reason="pexpect needs a Unix terminal, which Wine turns into a console")
    def test_a_terminal_leads_into_a_game(self, program):
        # A name with no arguments would be split at its space.
        with pexpect.spawn(
            "env", [*map(str, program.command)], PATIENCE, cwd=program.folder, env=ENVIRONMENT
        ) as terminal:
            for shown, typed in [("'play'", "play"), ("1. White>", "b3"), ("2. White>", "quit")]:
                # Wine's console puts escape sequences between any two letters.
                terminal.expect(r"(\x1b\[[?\d]*\w)*".join(map(re.escape, shown)))
                terminal.send(f"{typed}\r")
            terminal.expect(pexpect.EOF)
        assert terminal.exitstatus == 0
        [saved] = (program.folder / "games").glob("*.pgn")
        assert "1. b3 " in saved.read_text("utf-8")

    def test_the_protocols_meet_in_a_match_that_is_read_back(self, program):
        for _ in range(2):
            program.run(*program.match("-games", "2", "-pgnout", "games.pgn", first=("proto=xboard",)))
        assert (program.folder / "games.pgn").read_text("utf-8").count('[Termination "normal"]') == 4
        assert "Score of" in program.run("report", "games.pgn")

    def test_an_output_is_replaced_but_no_input_or_other_kind(self, program):
        book = program.folder / "book.epd"
        for count in [3, 2]:
            program.run("openings", "--variant", "gardner", "--count", str(count), "--output", "book.epd")
            assert len(book.read_text("utf-8").splitlines()) == count
        before = book.read_bytes()
        same = "BOOK.EPD" if program.is_windows else "./book.epd"
        flags = ["-openings", "file=book.epd", "format=epd", "-epdout", same]
        program.run(*program.match(*flags), refusal="the same file as the input")
        program.run("datagen", "--output", "book.epd", refusal="it holds EPD positions")
        assert book.read_bytes() == before and os.listdir(program.folder) == ["book.epd"]

    def test_a_file_is_claimed_until_its_run_is_killed(self, program):
        replacing = program.match("-pgnout", "file=games.pgn", "append=false")
        with program.start(*program.match("-games", "2", "-wait", "600000", "-pgnout", "games.pgn")) as runner:
            wait_for_first_game(runner)
            program.run(*replacing, refusal="another run")
        program.run(*program.match("-games", "2", "-resume", "-pgnout", "games.pgn"))
        assert (program.folder / "games.pgn").read_text("utf-8").count("[Result ") == 2

    @pytest.mark.parametrize("is_killed", [False, True], ids=["the match ends", "the match is killed"])
    def test_the_child_of_an_engine_ends_with_it(self, program, is_killed):
        if is_killed and program.runner == "qemu-aarch64":
            pytest.skip("under QEMU the match cannot start its watchdog")
        # The engine is a script. It starts a child, which is a match with a long pause, and then becomes pentachess.
        mark = uuid.uuid4().hex
        pause = program.match("-games", "2", "-wait", "600000", "-pgnout", "child.pgn", "-event", mark)
        own = " ".join(f'"{word}"' for word in program.own_command)
        child = " ".join([own, *(f'"{word}"' for word in pause)])
        if program.is_windows:
            script = program.folder / "engine.bat"
            lines = [
                "@echo off",
                f'start "" /b {child} <nul >nul 2>nul',
                ":wait",
                "if not exist child.pgn goto wait",
                own,
            ]
        else:
            script = program.folder / "engine.sh"
            lines = ["#!/bin/sh", f"{child} >/dev/null 2>&1 &", "until [ -e child.pgn ]; do sleep 1; done", own]
        script.write_text("\n".join(lines) + "\n", "utf-8", newline="\r\n" if program.is_windows else "\n")
        script.chmod(0o755)

        def children():
            return [found for found in psutil.process_iter(["cmdline"]) if mark in str(found.info["cmdline"])]

        flags = ["-games", "2", "-wait", "600000" if is_killed else "0"]
        try:
            with program.start(*program.match(*flags, first=(f"cmd={program.own_name(script)}",))) as runner:
                wait_for_first_game(runner)
                assert children() if is_killed else runner.wait(PATIENCE) == 0
            wait_until(lambda: not children(), seconds=60)
        finally:
            for survivor in children():
                survivor.kill()
