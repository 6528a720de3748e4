"""Boards of other shapes and rules, built in and a user's own."""

import copy
import pickle
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest

import pentachess as pc
from helpers import played, random_game
from pentachess import Board, Move, Termination, Variant, pgn, rl

TEXT = """
[wide:gardner]
maxFile = g
maxRank = 4
promotionRegionWhite = *4
promotionPieceTypes = rn
castling = true
castlingKingsideFile = f
castlingQueensideFile = c
startFen = r2k2r/1p3p1/p5P/R2K2R w KQkq - 0 1

[nthu:concordia]
nFoldRule = 2

[drops:gardner]
pieceDrops = true
"""
WIDE, OTHER_NTHU = Variant("wide", TEXT), Variant("nthu", TEXT)
EVERY = [*pc.VARIANTS, WIDE, OTHER_NTHU]


def own(keys, parent="gardner"):
    return Variant("own", f"[own:{parent}]\n" + keys.replace("; ", "\n"))


def test_a_variant_is_read_from_text_bytes_or_a_file(tmp_path):
    path = tmp_path / "variants.ini"
    path.write_bytes(TEXT.replace("\n", "\r\n").encode("utf-8-sig"))
    assert all(Variant("Wide", source) == WIDE for source in (path, str(path), path.read_bytes(), WIDE.definition))
    assert set(Variant.names(path)) == {*pc.VARIANTS, "wide"} and Variant.names() == list(pc.VARIANTS)
    assert Variant(WIDE) == copy.deepcopy(WIDE) == eval(repr(WIDE)) == "wide" and WIDE.summary.startswith("7x4")


def test_a_name_alone_never_stands_for_other_rules():
    board = Board(OTHER_NTHU)
    assert board.variant == "nthu" and board.variant != Variant("nthu") and Board(board.variant) == board
    assert (Board("nthu").ranks, board.ranks) == (6, 5) and type(Board("nthu").variant) is str
    assert Board(own("nFoldRule = 2")) != Board(own("nFoldRule = 4"))
    board.reset()
    assert board.variant == OTHER_NTHU


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Variant("drops", TEXT), "line 16.*pieceDrops"),
        (lambda: Variant("other", TEXT), "unknown variant 'other'"),
        (lambda: Variant(TEXT), "name first"),
        (lambda: Variant("wide", "missing.ini"), "missing.ini.*cannot be read"),
        (lambda: own("maxFile = d"), "startFen"),
        (lambda: Board("wide"), "unknown variant"),
        (
            lambda: Board("gardner", Board("petty").fen()),
            "5x6 board, which is not gardner's but that of 5x6chess, petty",
        ),
        (lambda: Board(Board(WIDE).fen()), "no variant has that shape"),
        (lambda: rl.Batch(1, variant="concordia"), "Gardner's rules, not for other rules"),
        (lambda: rl.encode([Board("petty")]), "not for 5x6"),
        (lambda: pc.label([Board("concordia")], nodes=1).action, "Gardner's rules"),
        (lambda: pc.solve(Board("petty")), "25 squares"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_a_doubtful_definition_gets_a_warning():
    with pytest.warns(RuntimeWarning, match="no double step"):
        own("doubleStep = true", "5x6chess")
    with pytest.warns(RuntimeWarning, match="line 2.*nFoldRule"):
        assert "bad" not in Variant.names("[bad:gardner]\nnFoldRule = many\n" + TEXT)


def test_a_fen_alone_gets_a_variant_of_its_shape():
    fens = [Board("chessattack").fen(), "k4/5/5/5/5/3RK w", "k3/4/4/2RK w", Board("concordia").fen()]
    assert [Board(fen).variant for fen in fens] == ["chessattack", "5x6chess", "silverman4x4", "gardner"]


@pytest.mark.parametrize("variant", EVERY)
def test_a_whole_game_is_stored_drawn_labelled_and_reviewed(variant):
    boards = [board.copy() for board in random_game(variant, 3)][-12:]
    last, engine = boards[-1], pc.Engine({"Hash": 1})
    for twin in (Board.from_pgn(last.pgn()), pickle.loads(pickle.dumps(last)), copy.deepcopy(last)):
        assert (twin, twin.move_stack, twin.outcome()) == (last, last.move_stack, last.outcome())
    assert Board(variant, last.fen()) == last and pgn.read_game(last.pgn()).headers["Result"] == last.result()
    assert len(last.squares) == last.files * last.ranks == len(str(last).split())
    assert len(ElementTree.fromstring(last.svg()).findall("{*}g")) == last.piece_count()

    labels, winner = pc.label(boards, nodes=50, all_moves=True, threads=1, hash=1), last.outcome().winner
    assert [set(values) for values in labels.move_values] == [*(set(board.legal_moves) for board in boards[:-1]), set()]
    assert labels.value[-1] == (0 if winner is None else 1 if winner == last.turn else -1) and labels.exact[-1]
    assert labels.move_values[-2][last.peek()] == -labels.value[-1]
    assert all(engine.play(board, nodes=50).move in board.legal_moves for board in boards[:-1])
    review = engine.review(last.copy(stack=11), nodes=50)
    assert review.verdicts[-1].chances == (labels.value[-1] + 1) / 2
    assert Board.from_pgn(review.pgn()) == last


def test_a_pickle_opens_in_a_process_that_never_saw_the_definition():
    board = played(["O-O"], WIDE)
    code = (
        "import pickle, sys; b, game = pickle.load(sys.stdin.buffer); print(b.variant.definition, b, game.end_board())"
    )
    data = pickle.dumps((board, pgn.Game.from_board(board)))
    output = subprocess.run([sys.executable, "-c", code], input=data, capture_output=True, timeout=60, check=True)
    assert output.stdout.decode().split() == f"{WIDE.definition} {board} {board}".split()


def test_a_pickle_of_version_1_opens():
    stored = b"cpentachess.variant\n_stored\n(I1\nVown\nVnFoldRule=2; startFen=rnbqk/ppppp/5/PPPPP/RNBQK w - - 0 1\ntR."
    assert pickle.loads(stored) == own("nFoldRule = 2")
    with pytest.raises(ValueError, match="version 2"):
        pickle.loads(stored.replace(b"I1", b"I2"))


def test_a_game_from_another_program_needs_only_the_variant():
    text = '[Variant "wide"]\n\n1. O-O *'
    assert Board.from_pgn(text, WIDE) == Board.from_pgn("1. O-O *", WIDE) == played(["O-O"], WIDE)
    with pytest.raises(pc.InvalidPgnError, match="wide"):
        Board.from_pgn(text)


def test_a_board_that_is_not_square_is_drawn():
    board = Board("microchess")
    assert str(board) == "r b n k\np . . .\n. . . .\n. . . P\nR B N K"
    lines = board.unicode(borders=True, orientation=pc.BLACK).splitlines()
    assert (lines[1], lines[-3], lines[-1]) == ("1 |♔|♘|♗|♖|", "5 |♚|♞|♝|♜|", "   d c b a")
    image = ElementTree.fromstring(board.svg(size=114, orientation=pc.BLACK))
    assert [image.get(key) for key in ("viewBox", "width", "height")] == ["0 0 228 276", "114", "138"]
    assert image.find("{*}g[@class='black rook']").get("transform") == "translate(162 210)"
    assert [text.text for text in image.findall("{*}text")] == list("abcd12345")


def test_castling_en_passant_and_promotion_follow_the_variant():
    board = Board(WIDE, "r2k2r/2P4/7/R2K2R b KQkq")
    assert board.fen(shredder=True).split()[2] == "GAga"
    board = Board(WIDE)
    short, long = board.parse_san("O-O"), board.parse_san("O-O-O")
    assert (str(short), board.uci(short, chess960=True), str(long)) == ("d1f1", "d1g1", "d1a1")
    assert board.is_kingside_castling(short) and board.is_queenside_castling(long) and not board.is_capture(long)
    assert not board.is_castling(Move(pc.D1, pc.C1))
    assert str(Board(WIDE, "k6/5P1/7/K6 w").find_move(pc.F3, pc.F4)) == "f3f4r"

    board = played(["d4"], "chessattack")
    assert board.ep_square == pc.D3 and not board.has_legal_en_passant()
    assert played(["b4"], "chessattack", "k4/5/p4/5/1P3/4K w").is_en_passant(Move(pc.A4, pc.B3))


def test_a_king_can_be_captured():
    board = played(["Kb4"], "concordia", "k4/5/1K3/5/4R w")
    assert board.is_check() and not board.is_checkmate() and board.outcome() is None
    assert pc.Engine().play(board, depth=3).move == Move(pc.A5, pc.B4)
    board.push_san("Kxb4")
    assert board.outcome() == pc.Outcome(Termination.KING_CAPTURED, pc.BLACK) and not board.legal_moves
    assert (board.king(pc.WHITE), board.checkers(), board.is_stalemate(), board.is_check()) == (None, 0, False, False)
    assert board.probe() is None and Board("concordia", "k4/5/2K2/5/4R w").probe() is None
    assert not Board("concordia").is_zeroing(Move(pc.B2, pc.B3))


SHUFFLE = ["Rd1", "Kb5", "Re1", "Ka5"]


@pytest.mark.parametrize(
    ("keys", "moves", "termination", "winner"),
    [
        ("nMoveRule = 2", SHUFFLE, Termination.NO_PROGRESS, None),
        ("nFoldRule = 2", SHUFFLE, Termination.REPETITION, None),
        ("nFoldRule = 0; nMoveRule = 0", 50 * SHUFFLE, None, None),
        ("plyLimit = 4", SHUFFLE, Termination.PLY_LIMIT, None),
        ("plyLimit = 4; plyLimitMaterial = r:1", SHUFFLE, Termination.PLY_LIMIT, pc.WHITE),
        ("plyLimit = 3; plyLimitMaterial = r:1", SHUFFLE[:3], Termination.PLY_LIMIT, pc.WHITE),
    ],
)
def test_a_variants_own_endings_need_no_claim(keys, moves, termination, winner):
    board = played(moves, own(keys), "k4/5/5/2K2/4R w")
    expected = termination and pc.Outcome(termination, winner)
    assert [board.outcome(claim_draw=claim) for claim in (None, False, True)] == [expected] * 3
    if expected:
        assert pc.label([board]).value[0] == (0 if winner is None else 1 if winner == board.turn else -1)
    board.pop()
    assert not board.is_game_over()
    assert board.can_claim_draw() == (termination in (Termination.NO_PROGRESS, Termination.REPETITION))


def test_stalemate_may_lose():
    board = Board(own("stalemateValue = loss"), "k4/2Q2/1K3/5/5 b")
    assert board.is_stalemate() and board.outcome() == pc.Outcome(Termination.NO_MOVE, pc.WHITE)


def test_any_array_with_gardners_rules_has_pgxs_arrays():
    variant = own("startFen = k3r/ppppp/5/PPPPP/K3R w - - 0 1")
    games = pickle.loads(pickle.dumps(rl.Batch(1, 0, variant=variant)))
    assert games.board(0) == Board(variant) == rl.decode(games.observation, variant)[0]
    assert np.array_equal(games.observation, rl.encode([Board(variant).fen()])[0])
