import copy
import pickle
from xml.etree import ElementTree

import pytest

import pentachess as pc
from helpers import KNIGHT_DANCE, MATE_IN_TWO, MATED, PROMOTION, STALEMATED, played, random_game
from pentachess import Board, Move, Outcome, Termination

START = "rnbqk/ppppp/5/PPPPP/RNBQK w - - 0 1"


class Tagged(Board):
    def __init__(self, tag):
        super().__init__("losalamos")
        self.tag = tag


def perft(board, depth):
    if depth == 1:
        return board.legal_moves.count()
    total = 0
    for move in board.legal_moves:
        board.push(move)
        total += perft(board, depth - 1)
        assert board.pop() == move
    return total


@pytest.mark.parametrize(
    ("variant", "count"), [("gardner", 506), ("hpmini", 506), ("losalamos", 1212), ("chess", 8902)]
)
def test_perft(variant, count):
    board = Board(variant)
    assert perft(board, 3) == count
    assert board == Board(variant)


def test_a_fen_alone_tells_the_variant():
    assert Board().fen() == START
    for variant in ("gardner", "losalamos", "chess"):
        assert Board(Board(variant).fen()) == Board(fen=Board(variant).fen()) == Board(variant)


def test_moves_in_every_form():
    board, move = Board(), Move(pc.B1, pc.C3)
    assert board.parse_san("Nc3") == board.parse_uci("b1c3") == Move.from_uci("b1c3") == move
    assert (str(move), move.from_square, move.to_square, move.promotion) == ("b1c3", 1, 18, None)
    assert move in board.legal_moves and move in set(board.legal_moves) and "b1c3" not in board.legal_moves
    assert board.san_and_push(move) == "Nc3" and board.move_stack == [move]
    assert board.variation_san([Move.from_uci("b4c3"), Move.from_uci("b2c3")]) == "1... bxc3 2. bxc3"
    assert str(Board(PROMOTION).find_move(pc.B4, pc.C5)) == "b4c5q"
    assert Board(PROMOTION).push_san("bxa5=N").promotion == pc.KNIGHT


@pytest.mark.parametrize(
    ("board", "termination", "result"),
    [
        (Board(MATED), Termination.CHECKMATE, "1-0"),
        (Board(MATED).mirror(), Termination.CHECKMATE, "0-1"),
        (Board(STALEMATED), Termination.STALEMATE, "1/2-1/2"),
        (Board("k4/5/5/5/3NK w"), Termination.INSUFFICIENT_MATERIAL, "1/2-1/2"),
        (Board("k4/5/2K2/5/4R w - - 100 80"), Termination.FIFTY_MOVES, "1/2-1/2"),
        (played(2 * KNIGHT_DANCE), Termination.THREEFOLD_REPETITION, "1/2-1/2"),
    ],
)
def test_endings(board, termination, result):
    assert board.is_game_over() and board.result() == result
    assert board.outcome() == Outcome(termination, {"1-0": pc.WHITE, "0-1": pc.BLACK}.get(result))
    is_claimed = termination in (Termination.FIFTY_MOVES, Termination.THREEFOLD_REPETITION)
    assert board.can_claim_draw() == (board.outcome(claim_draw=False) is None) == is_claimed


@pytest.mark.parametrize("variant", pc.VARIANTS)
@pytest.mark.parametrize("clone", [Board.copy, copy.copy, copy.deepcopy, lambda b: pickle.loads(pickle.dumps(b))])
def test_a_copy_has_the_moves_and_is_independent(variant, clone):
    *_, board = random_game(variant, 1)
    twin = clone(board)
    assert (twin, twin.move_stack, twin.outcome()) == (board, board.move_stack, board.outcome())
    twin.pop()
    assert twin != board and twin.root() == Board(variant)


def test_a_copy_can_keep_fewer_moves():
    board = played(KNIGHT_DANCE)
    assert board.copy(stack=False).move_stack == []
    assert board.copy(stack=1).move_stack == [board.peek()] and board.copy(stack=1) == board


def test_a_subclass_pickles_with_its_attributes():
    twin = pickle.loads(pickle.dumps(Tagged("mine")))
    assert (type(twin), twin.tag, twin.variant) == (Tagged, "mine", "losalamos")


def test_a_pickle_of_version_1_opens():
    stored = b"cpentachess.board\n_blank\n(cpentachess.board\nBoard\ntR(I1\nVgardner\nV%s\nVd2d3 e4d3\n(dtb."
    assert pickle.loads(stored % START.encode()).move_stack == played(["d3", "exd3"]).move_stack
    with pytest.raises(ValueError, match="version 2"):
        pickle.loads(stored.replace(b"I1", b"I2") % START.encode())


def test_editing_keeps_the_position_valid():
    board = Board(MATE_IN_TWO)
    board.set_piece_at(pc.B2, pc.Piece.from_symbol("p"))
    assert board.remove_piece_at(pc.E1) == pc.Piece(pc.ROOK, pc.WHITE)
    with pytest.raises(pc.InvalidFenError, match="king"):
        board.remove_piece_at(pc.A5)
    with pytest.raises(ValueError, match="h8 is not on the 5x5 board"):
        board.set_piece_at(pc.H8, pc.Piece(pc.ROOK, pc.WHITE))
    assert board.board_fen() == "k4/5/2K2/1p3/5"


@pytest.mark.parametrize("variant", pc.VARIANTS)
def test_the_drawing_has_every_piece(variant):
    board = Board(variant)
    groups = ElementTree.fromstring(board._repr_svg_()).findall("{http://www.w3.org/2000/svg}g")
    names = [f"{pc.COLOR_NAMES[one.color]} {pc.piece_name(one.piece_type)}" for one in board.piece_map().values()]
    assert [group.get("class") for group in groups] == names


def test_the_drawing_marks_the_last_move_a_check_and_arrows():
    image = played(["Re5+"], fen=MATE_IN_TWO).svg(arrows=[Move(pc.A5, pc.A4)], orientation=pc.BLACK, size=99)
    assert [image.count(f'class="{mark}"') for mark in ("lastmove", "check", "arrow")] == [2, 1, 1]
    assert ElementTree.fromstring(image).get("width") == "99"
    assert str(Board(MATE_IN_TWO)) == "k . . . .\n. . . . .\n. . K . .\n. . . . .\n. . . . R"


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda b: Board("gardener"), ValueError, "gardener"),
        (lambda b: Board(5), ValueError, "variant"),
        (lambda b: b.set_fen(""), pc.InvalidFenError, "invalid FEN"),
        (lambda b: b.set_fen(None), pc.InvalidFenError, "str"),
        (lambda b: b.set_fen("5/5/5/5/5 w"), pc.InvalidFenError, "king"),
        (lambda b: b.set_fen(Board("chess").fen()), pc.InvalidFenError, "8x8"),
        (lambda b: b.set_fen("k" * 10**6), pc.InvalidFenError, "^.{1,400}$"),
        (lambda b: b.push_san("Nd4"), pc.IllegalMoveError, "Nd4"),
        (lambda b: b.push_san("hello"), pc.InvalidMoveError, "hello"),
        (lambda b: b.push_san("é\0"), pc.InvalidMoveError, "é"),
        (lambda b: b.push_san("\ud800"), pc.InvalidMoveError, "text"),
        (lambda b: b.push_uci(None), pc.InvalidMoveError, "None"),
        (lambda b: b.push_uci("a2a4"), pc.IllegalMoveError, "a2a4"),
        (lambda b: b.push("d2d3"), pc.InvalidMoveError, "push_uci"),
        (lambda b: b.push(Move(pc.H7, pc.H8)), pc.IllegalMoveError, "h7h8"),
        (lambda b: b.push(Move(pc.A2, pc.A3, pc.KING)), pc.IllegalMoveError, "a2a3k"),
        (lambda b: Board("2k2/5/5/R3R/2K2 w").push_san("Rb2"), pc.AmbiguousMoveError, "Rb2"),
        (lambda b: Move.from_uci("a1é"), pc.InvalidMoveError, "a1é"),
        (lambda b: Move(0, 64), ValueError, "64 is not a square"),
        (lambda b: b.piece_at(-1), ValueError, "-1 is not a square"),
        (lambda b: b.pieces(0, pc.WHITE), ValueError, "piece type"),
        (lambda b: b.king("white"), ValueError, "WHITE"),
        (lambda b: b.is_legal("d2d3"), pc.InvalidMoveError, "the str 'd2d3'"),
        (lambda b: b.uci(None), pc.InvalidMoveError, "None"),
        (lambda b: b.variation_san(Move(pc.A2, pc.A3)), ValueError, "brackets"),
        (lambda b: b.svg(arrows=["a2a3"]), ValueError, "arrow"),
        (lambda b: b.set_piece_at("a2", None), ValueError, "square"),
        (lambda b: b.set_piece_at(pc.A3, "QQ"), ValueError, "Piece"),
        (lambda b: b.copy(stack=-1), ValueError, "stack"),
        (lambda b: b.probe("folder"), ValueError, "Tablebase"),
        (lambda b: b.pop(), IndexError, "no move"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(call, error, cause):
    board = Board()
    with pytest.raises(error, match=cause):
        call(board)
    assert board.fen() == START


def test_squares_off_a_small_board_are_empty():
    board = Board()
    for square in set(range(64)) - set(board.squares):
        assert board.piece_at(square) is None
        assert not board.attacks(square) and not board.attackers(pc.WHITE, square)
