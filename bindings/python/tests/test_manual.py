"""Runs the examples of the manual, each by itself."""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from helpers import stepped
from pentachess import pgn, rl

PACKAGE = Path(__file__).parents[1]
PAGES = [PACKAGE / "README.md", PACKAGE.parents[1] / "docs" / "python.md"]
EXAMPLES = [code for page in PAGES for code in re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)]
(LEARNER,) = (code for code in EXAMPLES if "ratings" in code)
(TREE_SEARCH,) = (code for code in EXAMPLES if "def search" in code)
ENGINES = [code for code in EXAMPLES if "run_uci" in code]


@pytest.mark.parametrize("index", [index for index, code in enumerate(EXAMPLES) if code not in [LEARNER, *ENGINES]])
def test_an_example_runs_and_prints_what_its_comments_say(index, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(EXAMPLES[index], {})  # noqa: S102
    printed = capsys.readouterr().out.splitlines()
    assert printed and set(re.findall(r"# prints (.*)", EXAMPLES[index])) <= set(printed)


def test_the_learner_gets_stronger():
    names = {}
    exec(LEARNER, names)  # noqa: S102
    first, *_, last = names["ratings"]
    assert last.interval[0] > first.interval[1] + 200


def test_the_tree_search_tries_only_legal_actions_and_beats_chance():
    names = {}
    exec(TREE_SEARCH, names)  # noqa: S102
    games = stepped(40, 2)
    own, points = games.current_player, np.zeros(40)
    while not games.terminated.all():
        counts, going = names["search"](games, names["network"], 30), ~games.terminated
        assert (counts.sum(axis=1) == 30).all() and not counts[going][~games.legal_action_mask[going]].any()
        games.step(np.where(games.current_player == own, counts.argmax(axis=1), games.random_actions()))
        points += games.rewards[np.arange(40), own]
    assert points.min() == 0 and points.mean() > 0.3
    roots = rl.Batch(1, openings=["k4/5/2K2/5/4R w"])
    assert str(roots.to_moves(names["search"](roots, names["network"], 2000).argmax(axis=1))[0]) in ("c3b3", "c3c4")


def test_the_engines_play_a_match(tmp_path):
    command = [sys.executable, "-m", "pentachess", "match", "-variant", "gardner", "-pgnout", "file=games.pgn"]
    for index, code in enumerate(ENGINES):
        (tmp_path / f"{index}.py").write_text(code)
        command += ["-engine", f"cmd={sys.executable}", f"args={index}.py"]
    subprocess.run([*command, "-each", "tc=60", "-rounds", "1", "-games", "2"], cwd=tmp_path, timeout=100, check=True)
    games = list(pgn.read_games(tmp_path / "games.pgn"))
    assert [game.headers["White"] for game in games] == ["First", "Greedy"]
    assert all(game.end_board().result() == game.headers["Result"] != "*" for game in games)
