import pickle

import pytest

import pentachess as pc
from helpers import MATE_IN_TWO, MATED, STALEMATED, played
from pentachess import Board, Tablebase


def test_values_are_for_the_side_to_move():
    boards = [Board(MATE_IN_TWO), played(["Kb3"], fen=MATE_IN_TWO), Board(MATED), Board(STALEMATED), Board()]
    assert [board.probe() for board in boards] == [(1, 3), (-1, -2), (-1, 0), (0, 0), None]


def test_python_chess_names():
    tables = pickle.loads(pickle.dumps(Tablebase()))
    assert (tables.probe_wdl(Board(MATE_IN_TWO)), tables.probe_dtm(Board(MATE_IN_TWO))) == (1, 3)
    assert (tables.get_wdl(Board()), tables.get_dtm(Board(), 7)) == (None, 7)
    with pytest.raises(KeyError, match="no table covers") as raised:
        tables.probe_dtm(Board())
    assert isinstance(raised.value, pc.MissingTableError) and isinstance(raised.value, ValueError)


def test_bad_input(tmp_path):
    with pytest.raises(ValueError, match="nowhere is not a folder"):
        Tablebase(tmp_path / "nowhere")
    with pytest.raises(ValueError, match="Board"):
        Tablebase().probe(MATE_IN_TWO)


def test_a_folder_without_tables_warns_and_the_built_in_ones_remain(tmp_path):
    with pytest.warns(RuntimeWarning, match="holds no .ptb tables"):
        tables = Tablebase(tmp_path)
    assert pc.label([MATE_IN_TWO], tablebase=tables).exact[0] and Board(MATE_IN_TWO).probe(tables) == (1, 3)
