"""Seeded random definitions of variants, in the syntax of variants.ini."""

import itertools
import random
import re
from dataclasses import dataclass, field

import pyffish

FILES = "abcdefgh"
PIECES = {"n": "knight", "b": "bishop", "r": "rook", "q": "queen"}
KING_CAPTURE = {"king": "-", "commoner": "k", "extinctionValue": "loss", "extinctionPieceTypes": "k"}


@dataclass
class Definition:
    name: str
    text: str = ""
    # These two are rules that pyffish lacks.
    ply_limit: int | None = None
    weights: dict[str, int] = field(default_factory=dict)


def random_definition(seed):
    """A definition whose start is a sound position. pyffish knows it afterwards."""
    rng = random.Random(seed)
    for attempt in itertools.count():
        definition = draw(rng, f"random{seed}-{attempt}")
        pyffish.load_variant_config(re.sub(r"(?m)^plyLimit.*\n", "", definition.text))
        if starts_soundly(definition.name):
            return definition


def starts_soundly(name):
    fen = pyffish.start_fen(name)
    placement, side = fen.split()[:2]
    is_waiting_side_in_check = pyffish.gives_check(name, f"{placement} {'w' if side == 'b' else 'b'} - - 0 1", [])
    is_dead = all(pyffish.has_insufficient_material(name, fen, []))
    return pyffish.legal_moves(name, fen, []) and not is_waiting_side_in_check and not is_dead


def draw(rng, name):
    files, ranks = rng.randint(4, 8), rng.randint(4, 8)
    parent = rng.choice(["gardner", "gardner", "losalamos", "chess"])
    pieces = [letter for letter in PIECES if rng.random() < 0.85] or ["r"]
    keys = {"maxFile": rng.choice([files, FILES[files - 1]]), "maxRank": ranks, "promotionRegionWhite": f"*{ranks}"}
    inherited = "nrq" if parent == "losalamos" else "nbrq"
    keys |= {word: "-" for letter, word in PIECES.items() if letter not in pieces}
    keys |= {PIECES[letter]: letter for letter in pieces if letter not in inherited}
    if rng.random() < 0.6 or not set(pieces) & set(inherited):
        keys |= {PIECES[letter]: letter for letter in pieces if rng.random() < 0.3}
        keys["promotionPieceTypes"] = "".join(rng.sample(pieces, rng.randint(1, len(pieces))))
    if rng.random() < 0.3:
        keys |= KING_CAPTURE
    keys |= double_step(rng, files, ranks)
    keys["castling"] = "true" if "r" in pieces and rng.random() < 0.6 else "false"
    if keys["castling"] == "true":
        left, right = sorted(rng.sample(FILES[:files], 2))
        keys |= {"castlingQueensideFile": left, "castlingKingsideFile": right}
        keys |= {"castlingKingPiece": "k"} if "commoner" in keys and rng.random() < 0.7 else {}
    keys["startFen"] = start_fen(rng, files, ranks, pieces, keys["castling"] == "true")

    definition, endings = Definition(name), {}
    choices = {"stalemateValue": ["draw", "loss", "loss"], "nMoveRule": [0, 3, 5, 10, 20], "nMoveRuleTypes": "p--"}
    for key, values in (choices | {"nFoldRule": [0, 2, 3, 4, 5]}).items():
        endings |= {key: rng.choice(values)} if rng.random() < 0.5 else {}
    if rng.random() < 0.3:
        endings["plyLimit"] = definition.ply_limit = rng.randint(1, 50)
        if rng.random() < 0.7:
            definition.weights = {letter: rng.randint(1, 9) for letter in ["p", *pieces]}
            endings["plyLimitMaterial"] = " ".join(f"{letter}:{n}" for letter, n in definition.weights.items())
    # The endings are a child's, so that it has the rest to inherit.
    sections = [(f"{name}-base:{parent}", keys), (f"{name}:{name}-base", endings)]
    for header, values in sections if rng.random() < 0.5 else [(f"{name}:{parent}", keys | endings)]:
        definition.text += f"[{header}]\n" + "".join(f"{key} = {value}\n" for key, value in values.items())
    return definition


def double_step(rng, files, ranks):
    """A key that is left out is inherited, which may leave a side without the double step."""

    def region(home, next_rank):
        some = " ".join(f"{file}{home}" for file in rng.sample(FILES[:files], 2))
        return rng.choice([f"*{home}", f"*{home}", f"*{home}", f"*{home} *{next_rank}", some, "-"])

    keys = {
        "doubleStep": rng.choice(["true", "true", "true", "false"]),
        "doubleStepRegionWhite": region(2, 3),
        "doubleStepRegionBlack": region(ranks - 1, ranks - 2),
    }
    keys = {key: value for key, value in keys.items() if rng.random() < 0.9}
    return keys | ({"enPassantRegion": "-"} if rng.random() < 0.2 else {})


def start_fen(rng, files, ranks, pieces, castles):
    # Few men reach the rare endings, and leave room to castle.
    officers, pawns = rng.choice([0.1, 0.4, 1]), rng.choice([0.2, 0.7, 1])

    def army():
        back = [rng.choice(pieces) if rng.random() < officers else "." for _ in range(files)]
        king = rng.randrange(files)
        rights = ""
        for right, wing in [("k", range(king + 1, files)), ("q", range(king))]:
            if castles and wing and rng.random() < 0.8:
                back[rng.choice([wing[-1 if right == "k" else 0], rng.choice(wing)])] = "r"
                rights += right
        back[king] = "k"
        return "".join(back), "".join("p" if rng.random() < pawns else "." for _ in range(files)), rights

    black = army()
    white = [part.upper() for part in (black if rng.random() < 0.5 else army())]
    rows = "/".join([*black[:2], *["." * files] * (ranks - 4), white[1], white[0]])
    placement = re.sub(r"\.+", lambda run: str(len(run[0])), rows)
    return f"{placement} {rng.choice('wwwb')} {white[2] + black[2] or '-'} - 0 1"
