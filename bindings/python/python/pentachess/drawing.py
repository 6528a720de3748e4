"""A board as text and as SVG."""

import math
from collections.abc import Iterable, Mapping

from ._checks import whole
from ._native import Move
from .pieces import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, Color, Piece, piece_name
from .squares import FILE_NAMES, RANK_NAMES, Square

_CELL, _MARGIN = 48, 18
_FOOT = "M12 42v-3q0-2 2-2h20q2 0 2 2v3z"
# Each piece's outline and its inner lines, within one cell.
_SHAPES = {
    PAWN: ("M16 37q5-5 5-12h-3v-3h2.5a6 6 0 1 1 7 0h2.5v3h-3q0 7 5 12z", ""),
    KNIGHT: (
        "M16 37q0-7 8-13l-1-3-7 5q-3 2-6-1-1-2 1-5l7-9v-5l5 4q12 1 12 17l-1 10z",
        "M19 16h.5",
    ),
    BISHOP: ("M17 37l3-7q-5-2-5-7 0-6 7.5-12a2.5 2.5 0 1 1 3 0q7.5 6 7.5 12 0 5-5 7l3 7z", "M27 17l-4 6M20 30h8"),
    ROOK: ("M16 37l2-17-4-3v-8h5v4h2.5v-4h5v4h2.5v-4h5v8l-4 3 2 17z", "M18 20h12"),
    QUEEN: ("M15 37l-7-23 8 10 1-15 4.5 13 2.5-16 2.5 16 4.5-13 1 15 8-10-7 23z", "M15 31h18"),
    KING: (
        "M15 37q-7-10-5-15 3-7 12.5-2v-7h-3.5v-3h3.5v-4h3v4h3.5v3h-3.5v7q9.5-5 12.5 2 2 5-5 15z",
        "M24 22v9M15 31h18",
    ),
}


def text(
    files: int, ranks: int, symbols: Mapping[Square, str], empty: str, orientation: Color, borders: bool = False
) -> str:
    step = 1 if orientation else -1
    across = range(files)[::step]
    rows = {rank: [symbols.get(8 * rank + file, empty) for file in across] for rank in range(ranks)[::-step]}
    if not borders:
        return "\n".join(" ".join(row) for row in rows.values())
    rule = f"  {'-' * (2 * files + 1)}\n"
    lines = [f"{RANK_NAMES[rank]} |{'|'.join(row)}|\n" for rank, row in rows.items()]
    return rule.join(["", *lines, "   " + " ".join(FILE_NAMES[file] for file in across)])


def _piece(piece: Piece, x: int, y: int) -> str:
    outline, lines = _SHAPES[piece.piece_type]
    name, fill, ink = ("white", "#fff", "#222") if piece.color else ("black", "#333", "#ddd")
    return (
        f'<g class="{name} {piece_name(piece.piece_type)}" transform="translate({x} {y})" stroke-width="1.5">'
        f'<path d="{outline}{_FOOT}" fill="{fill}" stroke="#111"/><path d="{lines}" fill="none" stroke="{ink}"/></g>'
    )


def _arrow(start: tuple[int, int], end: tuple[int, int]) -> str:
    dx, dy = end[0] - start[0], end[1] - start[1]
    place = f"translate({start[0] + _CELL // 2} {start[1] + _CELL // 2}) rotate({math.degrees(math.atan2(dy, dx)):.1f})"
    shape = f"M0-4H{math.hypot(dx, dy) - 18:.1f}v-7l18 11-18 11v-7H0z"
    return f'<path class="arrow" d="{shape}" transform="{place}" fill="#1a7a40" opacity=".7"/>'


def svg(
    files: int,
    ranks: int,
    pieces: Mapping[Square, Piece],
    orientation: Color,
    pixels: int | None,
    marked: Iterable[Move],
    check: Square | None,
    arrows: Iterable[Move],
) -> str:
    def corner(square: Square) -> tuple[int, int]:
        rank, file = divmod(square, 8)
        column, row = (file, ranks - 1 - rank) if orientation else (files - 1 - file, rank)
        return _MARGIN + _CELL * column, _MARGIN + _CELL * row

    def cell(square: Square, paint: str) -> str:
        x, y = corner(square)
        return f'<rect x="{x}" y="{y}" width="{_CELL}" height="{_CELL}" {paint}/>'

    width, height = files * _CELL + 2 * _MARGIN, ranks * _CELL + 2 * _MARGIN
    pixels = width if pixels is None else whole("size", pixels, 1, 100_000)
    parts = [f'<rect width="{width}" height="{height}" rx="4" fill="#34302b"/>']
    for file in range(files):
        parts.append(f'<text x="{corner(file)[0] + _CELL // 2}" y="{height - 5}" fill="#ddd">{FILE_NAMES[file]}</text>')
    for rank in range(ranks):
        y = corner(8 * rank)[1] + _CELL // 2 + 4
        parts.append(f'<text x="{_MARGIN // 2}" y="{y}" fill="#ddd">{RANK_NAMES[rank]}</text>')
        parts += (cell(8 * rank + f, f'fill="{"#ecdcbc" if (rank + f) % 2 else "#b08c64"}"') for f in range(files))
    for move in marked:
        parts += (cell(at, 'class="lastmove" fill="#c8d040" opacity=".5"') for at in (move.from_square, move.to_square))
    if check is not None:
        parts.append(cell(check, 'class="check" fill="#e03030" opacity=".65"'))
    parts += (_piece(piece, *corner(square)) for square, piece in pieces.items())
    parts += (_arrow(corner(move.from_square), corner(move.to_square)) for move in arrows)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'width="{pixels}" height="{round(pixels * height / width)}" '
        'font-family="sans-serif" font-size="12" text-anchor="middle" stroke-linejoin="round" stroke-linecap="round">'
        f"{''.join(parts)}</svg>"
    )
