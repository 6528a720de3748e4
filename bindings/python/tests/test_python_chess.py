"""At standard chess, each name that python-chess has must give python-chess's answer."""

import inspect
import io
import operator
import random

import chess
import chess.engine
import chess.pgn
import pytest

import pentachess as pc
from helpers import MATE_IN_TWO, MATED, played, random_game

FENS = [
    chess.STARTING_FEN,
    "r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQq d6 0 9",
    "r3k2r/p6p/8/8/8/8/P6P/R3K3 b KQkq - 0 1",
    "4k3/2p5/8/KP5r/8/8/8/8 b - - 0 1",
    "4k3/8/8/KPp4r/8/8/8/8 w - c6 0 2",
    "k7/8/1K6/8/8/8/8/7R w - - 96 99",
    "k7/7p/8/8/8/8/8/KR6 w - - 146 99",
]
# The tests of this file call these by themselves; `compare_boards` finds the rest.
CHANGES = {"push", "push_san", "push_uci", "san_and_push", "pop", "reset", "set_fen", "clear_stack"}
CHANGES |= {"set_piece_at", "remove_piece_at", "set_piece_map"}
# Promoted pieces are marked only in crazyhouse.
LEFT_OUT = {"promoted"}
KINDS_OF_SET = pc.SquareSet, chess.SquareSet


def shared_names(ours, theirs):
    return [name for name in dir(ours) if not name.startswith("_") and hasattr(theirs, name)]


def plain(value):
    """A value of either library, in a form that compares with the other's."""
    match type(value).__name__:
        case "Board":
            return value.fen(), value.ep_square, plain(value.move_stack)
        case "Move" | "Piece":
            return str(value)
        case "SquareSet":
            return "squares", value.mask
        case "Outcome":
            return value.termination.name, value.termination.value, value.winner, value.result()
        case "dict":
            return plain(list(value.items()))
        case "list" | "tuple":
            return [plain(item) for item in value]
    return sorted(map(plain, value)) if hasattr(value, "__iter__") and not isinstance(value, str) else value


def foreign(value):
    """One of our values as python-chess's."""
    match value:
        case pc.Move():
            return chess.Move(value.from_square, value.to_square, value.promotion)
        case pc.Piece():
            return chess.Piece(value.piece_type, value.color)
        case pc.SquareSet():
            return chess.SquareSet(value.mask)
        case dict():
            return {key: foreign(item) for key, item in value.items()}
        case list():
            return [foreign(item) for item in value]
    return value


def answer(function, *arguments, **keywords):
    try:
        return plain(function(*arguments, **keywords))
    except (ValueError, LookupError) as error:
        return type(error).__name__


def assert_same_call(ours, theirs, name, *arguments, **keywords):
    expected = answer(getattr(theirs, name), *foreign(list(arguments)), **foreign(keywords))
    assert answer(getattr(ours, name), *arguments, **keywords) == expected, (name, arguments, keywords, theirs)


def some_move(board, theirs, rng):
    """A legal move, with castling in either spelling. Often it undoes the last, so that positions repeat."""
    moves = sorted(board.legal_moves, key=str)
    last = [(move.to_square, move.from_square) for move in board.move_stack[-2:-1]]
    likely = [move for move in moves if board.is_castling(move) or (move.from_square, move.to_square) in last]
    move = rng.choice(likely if likely and rng.random() < 0.8 else moves)
    return pc.Move.from_uci(theirs.uci(foreign(move), chess960=rng.random() < 0.5))


def arguments_for(name, board, theirs, rng):
    """A random value for each parameter, by its name."""
    move = some_move(board, theirs, rng)
    needs_legal_move = name in ("san", "uci", "gives_check", "gives_checkmate")
    any_move = pc.Move.from_uci(rng.choice(sorted(map(str, theirs.pseudo_legal_moves))))
    masks = {mask: rng.getrandbits(64) | rng.getrandbits(64) for mask in ("mask", "from_mask", "to_mask", "occupied")}
    flags = ("color", "claim_draw", "shredder", "chess960", "invert_color", "borders", "orientation")
    return masks | {flag: rng.random() < 0.5 for flag in flags} | {
        "move": move if needs_legal_move else rng.choice([move, any_move]),
        "from_square": move.from_square,
        "to_square": move.to_square,
        "promotion": rng.choice([None, move.promotion]),
        "san": board.san(move),
        "uci": rng.choice([move, any_move]).uci(),
        "variation": [move],
        "square": rng.randrange(64),
        "piece_type": rng.choice(pc.PIECE_TYPES),
        "count": rng.randrange(6),
        "stack": rng.choice([True, False, 1, 3]),
        "en_passant": rng.choice(["legal", "xfen", "fen"]),
        "empty_square": ".",
        "operations": {"bm": [move, some_move(board, theirs, rng)], "pv": [move], "id": 'a "b"\n', "ce": 5, "noop": None},
    }  # fmt: skip


def with_usable_rights(theirs):
    """Rights that cannot be used make python-chess's position invalid. Ours is valid without them."""
    return chess.Board(theirs.fen())


def compare_boards(ours, theirs, rng):
    for name in sorted(set(shared_names(ours, theirs)) - CHANGES - {"is_valid"}):
        member = getattr(ours, name)
        if not callable(member):
            assert plain(member) == plain(getattr(theirs, name)), (name, theirs)
            continue
        parameters = inspect.signature(member).parameters
        values = arguments_for(name, ours, theirs, rng) if parameters else {}
        # Without claim_draw, a draw that could be claimed ends our game.
        required = [key for key, one in parameters.items() if one.default is one.empty or key == "claim_draw"]
        for keys in {tuple(required), tuple(parameters)}:
            assert_same_call(ours, theirs, name, **{key: values[key] for key in keys})
    move = some_move(ours, theirs, rng)
    assert ours.is_valid() and with_usable_rights(theirs).is_valid()
    assert str(ours) == str(theirs) and move in ours.legal_moves and foreign(move) in theirs.legal_moves


def change_both(ours, theirs, rng):
    move, corner = some_move(ours, theirs, rng), rng.choice([pc.A1, pc.H1, pc.A8, pc.H8])
    rook = pc.Piece(pc.ROOK, corner < pc.A8)
    rare = [("pop",), ("clear_stack",), ("set_piece_map", ours.piece_map()), ("set_fen", ours.fen()), ("reset",)]
    edits = [("remove_piece_at", corner), ("set_piece_at", corner, rook)]
    moves = [("push", move), ("push_uci", move.uci()), ("push_san", ours.san(move)), ("san_and_push", move)]
    name, *arguments = rng.choice(rng.choices([rare, edits, moves], [1, 1 if ours.move_stack else 15, 30])[0])
    trial = theirs.copy()
    answer(getattr(trial, name), *foreign(arguments))
    if with_usable_rights(trial).is_valid() and any(trial.legal_moves):
        assert_same_call(ours, theirs, name, *arguments)


@pytest.mark.parametrize("fen", FENS)
def test_every_shared_name_of_the_board(fen):
    ours, theirs, rng = pc.Board(fen), chess.Board(fen), random.Random(fen)
    for _ in range(30):
        compare_boards(ours, theirs, rng)
        change_both(ours, theirs, rng)


def test_shared_methods_take_the_same_arguments():
    for ours, theirs in [(pc.Board("chess"), chess.Board()), (pc, chess), (pc.Piece, chess.Piece)]:
        for name in shared_names(ours, theirs):
            if inspect.isroutine(getattr(ours, name)):
                own, other = (list(inspect.signature(getattr(one, name)).parameters) for one in (ours, theirs))
                assert own == [parameter for parameter in other if parameter not in LEFT_OUT], name


@pytest.mark.parametrize("claim_draw", [False, True])
def test_endings(claim_draw):
    dance = 4 * ["Nf3", "Nf6", "Ng1", "Ng8"]
    boards = [played(dance[:plies], "chess") for plies in range(len(dance) + 1)]
    ends = ["k6R/8/1K6/8/8/8/8/8 b", "k7/2Q5/1K6/8/8/8/8/8 b", "k7/2K5/8/8/8/8/8/6B1 b", "k7/8/8/8/8/8/8/KR6 w"]
    boards += [pc.Board(f"{end} - - {clock} 99") for end in ends for clock in (98, 99, 100, 149, 150)]
    for ours in boards:
        theirs = chess.Board(ours.root().fen())
        for move in ours.move_stack:
            theirs.push(foreign(move))
        assert_same_call(ours, theirs, "outcome", claim_draw=claim_draw)
        for name in ("is_fifty_moves", "can_claim_fifty_moves", "can_claim_threefold_repetition", "can_claim_draw"):
            assert_same_call(ours, theirs, name)


def test_a_rook_that_is_lifted_and_put_back_may_castle():
    board = pc.Board("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1")
    rook = board.remove_piece_at(pc.H1)
    assert not board.has_kingside_castling_rights(pc.WHITE)
    board.set_piece_at(pc.H1, rook)
    assert board.push_uci("e1h1") == pc.Move(pc.E1, pc.G1)


def test_square_sets():
    rng, of_a_square = random.Random(0), ("add", "discard", "remove", "from_square", "__contains__")
    operators = ["or_", "and_", "xor", "sub", "eq", "ior", "iand", "ixor", "isub"]
    for _ in range(200):
        mask, other = (rng.getrandbits(64) & rng.getrandbits(64) & rng.choice([0, 0xFF1, -1]) for _ in range(2))
        operand = rng.choice([other, pc.SquareSet(other), list(pc.SquareSet(other)), set(pc.SquareSet(other)), mask])
        squares = rng.randrange(64), rng.randrange(64)
        for name in [*shared_names(pc.SquareSet, chess.SquareSet), "__contains__"]:
            ours, theirs = (kind(mask & 0xFF if name == "carry_rippler" else mask) for kind in KINDS_OF_SET)
            count = len(inspect.signature(getattr(theirs, name)).parameters)
            assert_same_call(
                ours, theirs, name, *(squares[:count] if name in of_a_square or count > 1 else [operand][:count])
            )
            assert ours.mask == theirs.mask, name
        calls = [(getattr(operator, name), operand) for name in operators]
        calls += [(getattr(operator, name), squares[0]) for name in ("lshift", "rshift", "ilshift", "irshift")]
        calls += [(function,) for function in (operator.invert, int, hex, len, bool, list, str, repr)]
        for function, *rest in [*calls, (lambda squares: list(reversed(squares)),)]:
            ours, theirs = (kind(mask) for kind in KINDS_OF_SET)
            assert plain([function(ours, *rest), ours]) == plain([function(theirs, *foreign(rest)), theirs]), function


def test_squares_pieces_and_moves():
    for square in pc.SQUARES:
        for name in ("square_file", "square_rank", "square_name"):
            assert_same_call(pc, chess, name, square)
        assert_same_call(pc, chess, "square_distance", square, pc.C5)
        assert_same_call(pc, chess, "square", *divmod(square, 8))
        assert_same_call(pc, chess, "parse_square", pc.square_name(square))
    for symbol in "PNBRQKpnbrqk":
        ours, theirs = pc.Piece.from_symbol(symbol), chess.Piece.from_symbol(symbol)
        assert (repr(ours), ours.piece_type, ours.color) == (repr(theirs), theirs.piece_type, theirs.color)
        assert_same_call(ours, theirs, "unicode_symbol", invert_color=True)
        assert_same_call(pc, chess, "piece_name", ours.piece_type)
        assert_same_call(pc, chess, "piece_symbol", ours.piece_type)
    for text in ("e2e4", "a7a8q", "a7a8k", "e2e2", "e2", "e2e9", "e2e4x", "e2-e4", ""):
        assert_same_call(pc.Move, chess.Move, "from_uci", text)


def test_scores_and_chances():
    engine = pc.Engine()
    boards = [pc.Board(), pc.Board(MATE_IN_TWO), played(["Kb3"], fen=MATE_IN_TWO), pc.Board(MATED), played(["d3"])]
    infos = [engine.analyse(board, depth=4) for board in boards]
    pairs = []
    for info, board in zip(infos, boards, strict=True):
        score = chess.engine.Mate(info.score.mate()) if info.score.is_mate() else chess.engine.Cp(info.score.score())
        for color in pc.COLORS:
            pairs.append((info.score.pov(color), chess.engine.PovScore(score, board.turn).pov(color)))
            ours, theirs = info.wdl.pov(color), chess.engine.PovWdl(chess.engine.Wdl(*info.wdl), board.turn).pov(color)
            for name in shared_names(ours, theirs):
                own, other = (getattr(one, name) for one in (-ours, -theirs))
                assert own() == other() if callable(own) else own == other, name
    for ours, theirs in pairs:
        assert [str(one) for one in (ours, -ours, abs(ours))] == [str(one) for one in (theirs, -theirs, abs(theirs))]
        assert (ours.score(mate_score=999), ours.mate()) == (theirs.score(mate_score=999), theirs.mate())
        assert [(ours < own, ours == own) for own, _ in pairs] == [(theirs < one, theirs == one) for _, one in pairs]


def test_each_reads_the_others_pgn():
    *_, ours = random_game("chess", 0)
    read = chess.pgn.read_game(io.StringIO(ours.pgn()))
    assert plain(read.end().board()) == plain(ours) and read.headers["Result"] == ours.result()
    assert pc.Board.from_pgn(str(chess.pgn.Game.from_board(read.end().board()))).move_stack == ours.move_stack


def test_constants():
    shared = [name for name in dir(pc) if name.isupper() and hasattr(chess, name)]
    assert len(shared) > 70
    assert [getattr(pc, name) for name in shared] == [getattr(chess, name) for name in shared]


def test_its_limit_serves_too():
    assert pc.Engine().analyse(pc.Board(), chess.engine.Limit(depth=4))["depth"] == 4
