#!/usr/bin/env python3
"""A whole UCI engine for Gardner's 5x5 chess. Copy it, and make `choose` better: see docs/engines.md."""

import random
import sys
from collections.abc import Iterator

Board = dict[str, str]  # From a square such as "b1" to a piece such as "N". White's are in upper case.
START = "rnbqk/ppppp/5/PPPPP/RNBQK w"
SQUARES = [file + rank for rank in "54321" for file in "abcde"]
ROOK, BISHOP = [(0, 1), (1, 0), (0, -1), (-1, 0)], [(1, 1), (1, -1), (-1, 1), (-1, -1)]
KNIGHT = [(x, y) for x in (-2, -1, 1, 2) for y in (-2, -1, 1, 2) if abs(x) != abs(y)]
STEPS = {"n": KNIGHT, "b": BISHOP, "r": ROOK, "q": ROOK + BISHOP, "k": ROOK + BISHOP}
VALUES = {"p": 1, "n": 3, "b": 3, "r": 5, "q": 9}


def candidates(board: Board, white: bool) -> Iterator[str]:
    """Every move, also those that leave the king in check."""
    for start, kind in [(square, piece.lower()) for square, piece in board.items() if piece.isupper() == white]:
        for x, y in STEPS.get(kind) or [(x, 1 if white else -1) for x in (-1, 0, 1)]:
            for distance in range(1, 5 if kind in "brq" else 2):
                to = chr(ord(start[0]) + x * distance) + str(int(start[1]) + y * distance)
                is_open = to in SQUARES and (to not in board or board[to].isupper() != white)
                if is_open and (kind != "p" or (x != 0) == (to in board)):
                    yield from (start + to + new for new in ("qrbn" if kind == "p" and to[1] in "15" else [""]))
                if not is_open or to in board:
                    break


def after(board: Board, move: str) -> Board:
    piece = (move[4:].upper() if board[move[:2]].isupper() else move[4:]) or board[move[:2]]
    return {square: other for square, other in board.items() if square != move[:2]} | {move[2:4]: piece}


def legal_moves(board: Board, white: bool) -> list[str]:
    def is_safe(new: Board) -> bool:
        return all(new.get(reply[2:4]) not in ("K", "k") for reply in candidates(new, not white))

    return [move for move in candidates(board, white) if is_safe(after(board, move))]


def choose(board: Board, white: bool) -> str:
    """Takes the biggest piece that it can. "0000" says that there is no move."""
    moves = legal_moves(board, white)
    return max(
        moves, key=lambda move: VALUES.get(board.get(move[2:4], "").lower(), 0) + random.random(), default="0000"
    )


board, white = Board(), True
for line in sys.stdin:
    match line.split():
        case ["uci"]:
            print("id name Starter\nuciok", flush=True)
        case ["isready"]:
            print("readyok", flush=True)
        case ["position", kind, *words]:
            placement, side = words[:2] if kind == "fen" else START.split()
            letters = "".join(
                "." * int(letter) if letter.isdigit() else letter for letter in placement.replace("/", "")
            )
            board, white = {square: piece for square, piece in zip(SQUARES, letters) if piece != "."}, side == "w"
            for move in line.partition("moves")[2].split():
                board, white = after(board, move), not white
        case ["go", *_]:
            print("bestmove", choose(board, white), flush=True)
        case ["quit"]:
            break
