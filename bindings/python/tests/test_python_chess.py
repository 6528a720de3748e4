"""At standard chess, each name that python-chess has must give python-chess's answer."""

import io

import chess
import chess.engine
import chess.pgn
import pytest

import pentachess as pc
from helpers import random_game

OF_THE_BOARD = [
    "fen", "epd", "board_fen", "ply", "unicode", "__str__", "is_check", "is_checkmate", "is_stalemate", "is_valid",
    "is_insufficient_material", "is_repetition", "has_legal_en_passant", "piece_count", "is_seventyfive_moves",
    "is_fivefold_repetition",
]  # fmt: skip
OF_A_MOVE = [
    "san", "uci", "is_legal", "is_capture", "is_castling", "is_en_passant", "is_zeroing", "gives_check",
    "gives_checkmate", "is_kingside_castling", "is_queenside_castling",
]  # fmt: skip
OF_A_SIDE = ["king", "has_castling_rights", "has_kingside_castling_rights", "has_queenside_castling_rights"]


def assert_agree(ours, theirs):
    for name in OF_THE_BOARD:
        assert getattr(ours, name)() == getattr(theirs, name)(), name
    for name in ("turn", "halfmove_clock", "fullmove_number", "occupied"):
        assert getattr(ours, name) == getattr(theirs, name), name
    assert ours.ep_square == (theirs.ep_square if theirs.has_legal_en_passant() else None)
    assert ours.mirror().fen() == theirs.mirror().fen()
    assert list(ours.checkers()) == list(theirs.checkers())
    assert sorted(map(str, ours.legal_moves)) == sorted(map(str, theirs.legal_moves))
    for move in ours.legal_moves:
        same = chess.Move(move.from_square, move.to_square, move.promotion)
        assert [getattr(ours, name)(move) for name in OF_A_MOVE] == [getattr(theirs, name)(same) for name in OF_A_MOVE]
    for color in (*pc.COLORS, 0, 1):
        assert ours.occupied_co[color] == theirs.occupied_co[color]
        assert [getattr(ours, name)(color) for name in OF_A_SIDE] == [
            getattr(theirs, name)(color) for name in OF_A_SIDE
        ]
        assert all(int(ours.pieces(kind, color)) == int(theirs.pieces(kind, color)) for kind in pc.PIECE_TYPES)
    for square in ours.squares[ours.ply() % 5 :: 5]:
        assert pc.square_distance(square, pc.C5) == chess.square_distance(square, pc.C5)
        assert str(ours.piece_at(square)) == str(theirs.piece_at(square))
        assert int(ours.attacks(square)) == int(theirs.attacks(square))
        assert int(ours.attackers(ours.turn, square)) == int(theirs.attackers(ours.turn, square))


@pytest.mark.parametrize("seed", range(3))
def test_random_games(seed):
    theirs = chess.Board()
    for ours in random_game("chess", seed):
        if ours.move_stack:
            theirs.push_uci(ours.peek().uci())
        assert_agree(ours, theirs)
    assert ours.outcome().termination.name == theirs.outcome(claim_draw=True).termination.name
    read = chess.pgn.read_game(io.StringIO(ours.pgn()))
    assert read.end().board() == theirs and read.headers["Result"] == ours.result()
    assert pc.Board.from_pgn(str(chess.pgn.Game.from_board(theirs))).move_stack == ours.move_stack


@pytest.mark.parametrize("fen", ["r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQq d6 0 9", "k7/8/1K6/8/8/8/8/7R w - - 150 99"])
def test_rare_moves_and_rules(fen):
    assert_agree(pc.Board(fen), chess.Board(fen))


def test_constants():
    shared = [name for name in dir(pc) if name.isupper() and hasattr(chess, name)]
    assert len(shared) > 70
    assert [getattr(pc, name) for name in shared] == [getattr(chess, name) for name in shared]


def test_its_limit_serves_too():
    assert pc.Engine().analyse(pc.Board(), chess.engine.Limit(depth=4))["depth"] == 4
