"""Replays PGN with pyffish, which shares no code with pentachess."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pyffish

# pyffish lacks hpmini, but a FEN gives it the array, and the rules are Gardner's.
RULES = {"hpmini": "gardner", "5x5+0_fairy": "gardner", "normal": "chess"}

_SECTIONS = (Path(__file__).parents[2] / "src" / "chess" / "variants" / "built_in.ini").read_text().split("\n[")[1:]
_NEW = [section for section in _SECTIONS if re.split(r"[]:]", section)[0] not in pyffish.variants()]
# The built-in variants that pyffish has to be taught. It has no limit on the length of a game.
SMALL_VARIANTS = [section.partition(":")[0] for section in _NEW]
pyffish.load_variant_config(re.sub(r"(?m)^plyLimit.*\n", "", "".join(f"\n[{section}" for section in _NEW)))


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
    assert pyffish.get_san_moves(rules, game.fens[0], game.moves) == sans
    return game


@cache
def play_san(rules, fen, san):
    """The move in coordinates, and the FEN after it.

    Each call of pyffish sets up its rules anew, which is slow. So the moves that the SAN may mean are read from the FEN,
    and pyffish only has to say which is legal.
    """
    if san.startswith("O-O"):
        (move,) = (move for move in pyffish.legal_moves(rules, fen, []) if pyffish.get_san(rules, fen, move) == san)
        return move, pyffish.get_fen(rules, fen, [move])
    for move in candidates(fen, san):
        # pyffish raises a ValueError but also returns a value, which Python reports as a SystemError.
        with suppress(ValueError, SystemError):
            return move, pyffish.get_fen(rules, fen, [move])
    raise AssertionError(f"{san} in {fen}")


def candidates(fen, san):
    placement, side = fen.split()[:2]
    kind, origin, target, promotion = re.fullmatch(r"([KQRBN]?)(\w*?)x?([a-h]\d)=?([QRBN]?)[+#]?", san).groups()
    if not kind:
        kind, origin = "P", origin or target[0]
    letter = kind if side == "w" else kind.lower()
    ranks = re.sub(r"\d", lambda run: "." * int(run[0]), placement).split("/")[::-1]
    squares = [f"{'abcdefgh'[x]}{y + 1}" for y, row in enumerate(ranks) for x, on in enumerate(row) if on == letter]
    return [square + target + promotion.lower() for square in squares if origin in square]
