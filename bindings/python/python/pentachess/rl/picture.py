"""A board as an array of pixels, for the environments' `rgb_array` mode."""

import functools

import numpy as np
from numpy.typing import NDArray

from ..board import Board
from ..pieces import Piece

# Pawn, knight, bishop, rook, queen and king, side by side.
_SPRITES = """
............ ....#.#..... .....##..... ............ .....##..... .....##.....
............ ....####.... ....####.... ..##.##.##.. #..#.##.#..# ....####....
.....##..... ...######... ...###.##... ..##.##.##.. #..#.##.#..# .....##.....
....####.... ..##.#####.. ...##.###... ..########.. ##.######.## .###.##.###.
....####.... .#########.. ...######... ...######... .##########. ############
.....##..... .###..####.. ....####.... ...######... .##########. ##..####..##
...######... .....#####.. .....##..... ...######... ..########.. ##..####..##
.....##..... ....######.. ...######... ...######... ..########.. .##########.
....####.... ...#######.. ....####.... ...######... ...######... ..########..
...######... ...#######.. ...######... ..########.. ...######... ...######...
..########.. ..########.. ..########.. .##########. ..########.. ..########..
..########.. ..########.. .##########. .##########. .##########. .##########.
"""
# With its margin, a square has 16 of the sprite's dots to a side, and so 64 pixels.
_MARGIN, _SCALE = 2, 4
_DARK, _LIGHT, _OUTLINE = (176, 140, 100), (236, 220, 188), (17, 17, 17)
_WHITE, _BLACK = (255, 255, 255), (60, 60, 60)


@functools.cache
def _square(piece: Piece | None, is_light: bool) -> NDArray[np.uint8]:
    pixels = np.full((16 * _SCALE, 16 * _SCALE, 3), _LIGHT if is_light else _DARK, np.uint8)
    if piece:
        rows = [list(line.split()[piece.piece_type - 1]) for line in _SPRITES.strip().splitlines()]
        body = np.pad(np.array(rows) == "#", _MARGIN).repeat(_SCALE, 0).repeat(_SCALE, 1)
        for shift in ((-2, -2), (-2, 2), (2, -2), (2, 2)):
            pixels[np.roll(body, shift, (0, 1))] = _OUTLINE
        pixels[body] = _WHITE if piece.color else _BLACK
    return pixels


def picture(board: Board) -> NDArray[np.uint8]:
    """`uint8[height, width, 3]`, with White at the bottom."""
    files, ranks = range(board.files), range(board.ranks)
    rows = [[_square(board.piece_at(8 * rank + file), (rank + file) % 2 == 1) for file in files] for rank in ranks]
    return np.vstack([np.hstack(row) for row in reversed(rows)])
