"""Random games of built-in and random variants. At every ply, the legal moves and the result are compared with pyffish."""

import json
import os
import random
import subprocess
from collections import Counter

import pyffish
import pytest

from definitions import Definition, random_definition
from referee import SMALL_VARIANTS

MAX_PLIES = 80
# For a longer search after a change to the rules, raise it.
DEFINITIONS_IN_SHARD = int(os.environ.get("PENTACHESS_DEFINITIONS", "160")) // 4
SPECIAL_MOVES = {"castling", "castling onto the rook", "double step", "en passant", "promotion"}
ENDINGS = {"checkmate", "king captured", "no-progress rule", "repetition", "threefold repetition", "move limit"}


@pytest.fixture
def ask(pentachess):
    """Sends commands that must be obeyed in silence, and returns the engine's status."""
    with subprocess.Popen([pentachess], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:

        def status(*commands):
            print(*commands, "status", sep="\n", file=engine.stdin, flush=True)
            while not (line := engine.stdout.readline()).startswith("{"):
                assert line and "ERROR" not in line, commands
            return json.loads(line)

        yield status


def result_by_pyffish(definition, moves, fen, has_moves):
    name, (placement, side, *_) = definition.name, fen.split()
    mover_loses = "0-1" if side == "w" else "1-0"
    is_at_limit = len(moves) == definition.ply_limit
    # At the limit, only a mate or a captured king outranks the count.
    is_kingless = placement.lower().count("k") < 2
    if not has_moves and (not is_at_limit or is_kingless or pyffish.gives_check(name, "startpos", moves)):
        return mover_loses if pyffish.game_result(name, "startpos", moves) < 0 else "1/2-1/2"
    if is_at_limit:
        count = Counter(placement)
        lead = sum(weight * (count[letter.upper()] - count[letter]) for letter, weight in definition.weights.items())
        return "1-0" if lead > 0 else "0-1" if lead < 0 else "1/2-1/2"
    if len(moves) >= 4 and pyffish.is_optional_game_end(name, "startpos", moves)[0]:
        return "1/2-1/2"
    # pyffish gives up on a pawn that can only become a minor piece, and knows nothing of a count of material.
    men = set(placement.lower()) & set("pnbrq")
    if men <= (set() if definition.weights else set("nb")) and all(pyffish.has_insufficient_material(name, fen, [])):
        return "1/2-1/2"
    return None


def kind_of(move, fen):
    placement, _, _, en_passant = fen.split()[:4]
    if move["san"].startswith("O-O"):
        rank = placement.split("/")[-int(move["uci"][3])]
        target = "".join("." * int(letter) if letter.isdigit() else letter for letter in rank)[ord(move["uci"][2]) - 97]
        return "castling onto the rook" if target in "Rr" else "castling"
    if move["san"][0].islower() and move["uci"][2:4] == en_passant and "x" in move["san"]:
        return "en passant"
    if move["san"][0].islower() and abs(int(move["uci"][1]) - int(move["uci"][3])) == 2:
        return "double step"
    return "promotion" if "=" in move["san"] else "plain"


def compare_game(ask, definition, rng):
    """Returns the kinds of move that were made, and the reason for the end. Special moves and repetitions are favoured."""
    name, moves, sans, seen, shuffling = definition.name, [], [], Counter(), rng.choice([0, 0, 0.8])
    while True:
        ours = ask(f"position startpos moves {' '.join(moves)}")
        where = f"\n{definition.text or name}\nposition startpos moves {' '.join(moves)}\n{ours['fen']}"
        legal, fen = pyffish.legal_moves(name, "startpos", moves), pyffish.get_fen(name, "startpos", moves)
        # The legal moves vouch for the rights, which can be written in several ways.
        assert [ours["fen"].split()[field] for field in (0, 1, 4, 5)] == [fen.split()[f] for f in (0, 1, 4, 5)], where
        expected = [] if len(moves) == definition.ply_limit else sorted(legal)
        assert [move["uci"] for move in ours["legal_moves"]] == expected, where
        outcome = ours["outcome"] or {}
        assert outcome.get("result") == result_by_pyffish(definition, moves, fen, bool(legal)), where
        if outcome or len(moves) == MAX_PLIES:
            assert sans == pyffish.get_san_moves(name, pyffish.start_fen(name), moves), where
            return seen + Counter([outcome.get("reason")])
        choices = ours["legal_moves"]
        special = [move for move in choices if kind_of(move, ours["fen"]) != "plain"]
        special = [move for move in special if kind_of(move, ours["fen"]) == "en passant"] or special
        back = [move for move in choices if len(moves) > 1 and move["uci"] == moves[-2][2:4] + moves[-2][:2]]
        move = rng.choice((rng.random() < shuffling and back) or (rng.random() < 0.6 and special) or choices)
        seen[kind_of(move, ours["fen"])] += 1
        moves.append(move["uci"])
        sans.append(move["san"])


@pytest.mark.parametrize("shard", range(4))
def test_random_definitions(ask, shard, tmp_path):
    seen = Counter()
    for seed in range(shard * DEFINITIONS_IN_SHARD, (shard + 1) * DEFINITIONS_IN_SHARD):
        definition, path = random_definition(seed), tmp_path / f"{seed}.ini"
        path.write_text(definition.text)
        ask(f"setoption name VariantPath value {path}", f"setoption name UCI_Variant value {definition.name}")
        seen += compare_game(ask, definition, random.Random(seed))
    assert set(seen) >= SPECIAL_MOVES | ENDINGS, seen


@pytest.mark.parametrize("name", SMALL_VARIANTS)
def test_built_in_variants(ask, name):
    limit = (100, {"p": 2, "n": 7, "b": 8, "r": 6, "q": 20}) if name == "nthu" else ()
    ask(f"setoption name UCI_Variant value {name}")
    for seed in range(2):
        compare_game(ask, Definition(name, "", *limit), random.Random(seed))


def test_the_comparison_notices_other_rules(ask):
    ask("setoption name UCI_Variant value 5x6chess")
    with pytest.raises(AssertionError, match="position startpos"):
        compare_game(ask, Definition("chessattack"), random.Random(0))
