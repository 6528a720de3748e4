"""Fairy-Stockfish over UCI: as the opponent at hpmini, and as the program that a script was written for."""

import subprocess

import pytest

from referee import replay


def test_a_match_of_hpmini_with_the_variants_file(pentachess, run, tmp_path, variants_ini):
    engines = ["-engine", f"cmd={pentachess}", "-engine", "cmd=fairy-stockfish", f"option.VariantPath={variants_ini}"]
    flags = "-variant hpmini -each proto=uci tc=inf nodes=2000 -rounds 2 -pgnout games.pgn"
    run("match", *engines, *flags.split())
    games = replay(tmp_path / "games.pgn")
    assert len(games) == 2
    for game in games:
        assert game.fens[0].startswith("kqbnr/")
        assert game.result_by_the_rules() == game.tags["Result"], game.text


@pytest.mark.parametrize(
    ("variant", "position"),
    [
        ("gardner", "startpos moves d2d3 c4d3"),
        ("gardner", "fen k3R~/5/1N3/5/4K[] b - - 0 1"),
        ("losalamos", "fen k5/2P3/6/6/6/5K[-] w - - 0 1 moves c5c6r"),
        ("chess", "startpos moves e2e4 f7f5 d1h5"),
    ],
)
def test_one_script_gets_the_same_answers_from_both(pentachess, variant, position):
    def answers(program):
        script = f"setoption name UCI_Variant value {variant}\nposition {position}\nd\ngo perft 3\n"
        lines = subprocess.check_output([program], input=script, text=True, timeout=60).splitlines()
        fields = dict(line.split(": ", 1) for line in lines if ": " in line)
        return fields["Fen"].replace("~", ""), fields["Checkers"].split(), fields["Nodes searched"]

    assert answers(pentachess) == answers("fairy-stockfish")
