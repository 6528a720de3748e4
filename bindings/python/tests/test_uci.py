"""Functions as UCI engines, over pipes."""

import subprocess
import sys

import pytest

import pentachess as pc
from helpers import KNIGHT_DANCE, MATED, played
from pentachess import rl

AGENT = "rl.run_uci(lambda _, masks: print('chat') or masks.argmax(axis=1), name='My\\nagent')"
PLAYER = "pc.run_uci(lambda board, limit: print(limit, board.variant) or board.san(board.legal_moves[0]))"


def command(code):
    return [sys.executable, "-c", f"import pentachess as pc\nfrom pentachess import rl\n{code}"]


def dialogue(code, *lines):
    text = "\r\n".join(lines)
    return subprocess.run(command(code), input=text, capture_output=True, text=True, timeout=60, check=False)


def moves_of(done):
    return [line.split()[1] for line in done.stdout.splitlines() if line.startswith("bestmove")]


def test_an_agent_moves_wherever_there_is_a_legal_move():
    drawn = played(70 * KNIGHT_DANCE)
    done = dialogue(
        AGENT,
        *["uci", "isready", "go searchmoves e2e3 a1a5", f"position fen {MATED}", "go depth 1"],
        *[f"position startpos moves {' '.join(70 * KNIGHT_DANCE)}", "go", "position startpos moves a2a5", "go"],
        *["position startpos" + " " * 2**21, "go", "setoption name uci_variant value HPmini", "go searchmoves d1c3"],
    )
    lines, (asked, mated, repeated, *refused, mirrored) = done.stdout.splitlines(), moves_of(done)
    assert (done.returncode, lines[0], lines[3:5]) == (0, "id name My agent", ["uciok", "readyok"])
    assert (asked, mated, refused, mirrored) == ("e2e3", "(none)", ["(none)"] * 2, "d1c3") and drawn.parse_uci(repeated)
    assert '"a2a5" is illegal' in done.stdout and "chat" not in done.stdout and done.stderr.split() == ["chat"] * 4


def test_a_player_gets_the_variant_and_the_limits():
    done = dialogue(PLAYER, "setoption name UCI_Variant value chess", "go wtime -5 btime 1500 binc 100 nodes x depth 3")
    assert done.stderr == f"{pc.Limit(white_clock=0, black_clock=1.5, black_inc=0.1, depth=3)} chess\n"
    assert pc.Board("chess").parse_uci(*moves_of(done))


def test_isready_is_answered_during_a_search_and_an_endless_one_waits_for_stop(tmp_path):
    gate = tmp_path / "gate"
    code = f"""import os, time
def player(board, limit):
    while not os.path.exists({str(gate)!r}):
        time.sleep(0.01)
    return "d3"
pc.run_uci(player)"""
    with subprocess.Popen(command(code), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:

        def ask(text):
            print(text, file=engine.stdin, flush=True)
            return engine.stdout.readline().strip()

        try:
            assert ask("go infinite\nisready") == "readyok"
        finally:
            gate.touch()
        assert ask("").endswith(" pv d2d3")
        assert [ask("isready"), ask("stop"), ask("stop\nisready")] == ["readyok", "bestmove d2d3", "readyok"]
        print("quit", file=engine.stdin, flush=True)
        assert engine.wait(30) == 0


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("rl.run_uci(lambda *_: [0])", "action 0 is illegal in rnbqk/"),
        ("pc.run_uci(lambda *_: 'Qd3')", '"Qd3" is illegal in rnbqk/'),
        ("pc.run_uci(lambda *_: None)", "a move from the player"),
        ("pc.run_uci(lambda *_: 1 / 0)", "ZeroDivisionError"),
    ],
)
def test_a_fault_of_the_function_ends_the_engine_with_its_cause(code, cause):
    pipe = subprocess.PIPE
    with subprocess.Popen(command(code), stdin=pipe, stdout=pipe, stderr=pipe, text=True) as engine:
        print("go", file=engine.stdin, flush=True)
        assert engine.wait(30) == 1 and cause in engine.stderr.read().splitlines()[-1] and not engine.stdout.read()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: rl.run_uci("agent"), "function"),
        (lambda: rl.run_uci(print, name=1), "name"),
        (lambda: pc.run_uci(None), "function"),
        (lambda: pc.run_uci(print, variants="gardner"), "brackets"),
        (lambda: pc.run_uci(print, variants=["junk"]), "junk"),
        (lambda: pc.run_uci(print, variants=[]), "at least one"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
