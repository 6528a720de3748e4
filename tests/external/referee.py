"""Replays PGN with pyffish, which shares no code with pentachess."""

import re
from dataclasses import dataclass
from functools import cache

import pyffish

# pyffish lacks hpmini, but a FEN gives it the array, and the rules are Gardner's.
RULES = {"hpmini": "gardner", "5x5+0_fairy": "gardner", "normal": "chess"}


@dataclass
class Game:
    tags: dict[str, str]
    text: str
    moves: list[str]
    # Before each move, and after the last.
    fens: list[str]
    rules: str

    def result_by_the_rules(self):
        """The result that the last position forces or lets a player claim, if any."""
        fen = self.fens[-1]
        _, side, _, _, halfmoves, _ = fen.split()
        if not pyffish.legal_moves(self.rules, fen, []):
            mated = pyffish.gives_check(self.rules, fen, [])
            return {"w": "0-1", "b": "1-0"}[side] if mated else "1/2-1/2"
        repeats = [earlier.split()[:4] for earlier in self.fens].count(fen.split()[:4])
        drawn = repeats >= 3 or int(halfmoves) >= 100 or all(pyffish.has_insufficient_material(self.rules, fen, []))
        return "1/2-1/2" if drawn else None


def replay(path):
    """The games of a file. It fails on a move that is not legal, or not in exact SAN."""
    return [replay_game(text) for text in re.split(r"(?m)^(?=\[Event )", path.read_text())[1:]]


def replay_game(text):
    tags = dict(re.findall(r'(?m)^\[(\w+) "(.*)"\]$', text))
    *sans, result = re.sub(r"(?m)^\[.*\]$|\{[^}]*\}|\d+\.+", " ", text).split()
    assert result == tags["Result"]
    variant = tags.get("Variant", "chess")
    if variant == "fairy":
        variant = "losalamos" if tags["FEN"].count("/") == 5 else "gardner"
    rules = RULES.get(variant, variant)
    game = Game(tags, text, [], [tags.get("FEN") or pyffish.start_fen(rules)], rules)
    for san in sans:
        move, fen = play_san(rules, game.fens[-1], san)
        game.moves.append(move)
        game.fens.append(fen)
    return game


@cache
def play_san(rules, fen, san):
    """The move in coordinates, and the FEN after it. Each call of pyffish sets up its rules anew, so calls are few."""
    candidates = (move for move in pyffish.legal_moves(rules, fen, []) if move[2:4] in san or "O-O" in san)
    move = next((move for move in candidates if pyffish.get_san(rules, fen, move) == san), None)
    assert move, f"{san} in {fen}"
    return move, pyffish.get_fen(rules, fen, [move])
