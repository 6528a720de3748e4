"""An engine with its own rules, and a switch for each of many mistakes: flawed_engine.py VARIANT [SWITCH…].

With no switch it is a sound random mover. `perft` adds `go perft`, and `greedy` takes chance out of its choice.
"""

import random
import sys
import time

VARIANT, *SWITCHES = sys.argv[1:]
ON = set(SWITCHES)
START, PROMOTIONS = {
    "gardner": ("rnbqk/ppppp/5/PPPPP/RNBQK w - - 0 1", "qrbn"),
    "losalamos": ("rnqknr/pppppp/6/6/PPPPPP/RNQKNR w - - 0 1", "qrn"),
    "chess": ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", "qrbn"),
    "5x6chess": ("rnbqk/ppppp/5/5/PPPPP/RNBQK w - - 0 1", "qrbn"),
    "nthu": ("kqbnr/ppppp/5/5/PPPPP/RNBQK w - - 0 1", "q"),
}[VARIANT]
PROMOTIONS = "q" if "queens-only" in ON else "qrbn" if "any-promotion" in ON else PROMOTIONS
FILES, RANKS = START.index("/"), START.count("/") + 1
TAKES_KINGS = VARIANT == "nthu" and "plays-for-mate" not in ON
DOUBLE_STEP = (VARIANT == "chess") != ("double-step" in ON)
STRAIGHT, DIAGONAL = [(0, 1), (1, 0), (0, -1), (-1, 0)], [(1, 1), (1, -1), (-1, 1), (-1, -1)]
LEAPS = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)][: 7 if "lame-knight" in ON else 8]
STEPS = {"n": LEAPS, "b": DIAGONAL, "r": STRAIGHT, "q": STRAIGHT + DIAGONAL, "k": STRAIGHT + DIAGONAL}
CORNERS = {(7, 0): "K", (0, 0): "Q", (7, 7): "k", (0, 7): "q"}


def name(square):
    return "abcdefgh"[square[0]] + str(square[1] + 1)


def square_of(text):
    return ord(text[0]) - ord("a"), int(text[1]) - 1


def reach(board, start):
    kind, (file, rank) = board[start].lower(), start
    for x, y in STEPS.get(kind) or [(x, 1 if board[start] == "P" else -1) for x in (-1, 1)]:
        for distance in range(1, (4 if "short-slider" in ON else 8) if kind in "brq" else 2):
            to = file + x * distance, rank + y * distance
            if kind == "p" and "pawn-wraps" in ON:
                to = divmod(to[1] * FILES + to[0], FILES)[::-1]
            if not (0 <= to[0] < FILES and 0 <= to[1] < RANKS):
                break
            yield to
            if to in board and not (kind == "b" and "bishop-jumps" in ON):
                break


def is_attacked(board, square, by_white):
    unseen = "p" * ("pawns-give-no-check" in ON) + "k" * ("kings-may-touch" in ON)
    attackers = (start for start, piece in board.items() if piece.isupper() == by_white and piece.lower() not in unseen)
    return any(square in reach(board, start) for start in attackers)


class State:
    def __init__(self, board, white, rights, skipped):
        self.board, self.white, self.rights, self.skipped = board, white, rights, skipped

    @staticmethod
    def of(fen):
        placement, side, rights, skipped = fen.split()[:4]
        rows = ["".join("." * int(c) if c.isdigit() else c for c in row) for row in placement.split("/")[::-1]]
        board = {(x, y): piece for y, row in enumerate(rows) for x, piece in enumerate(row) if piece != "."}
        skipped = None if skipped == "-" or "fen-drops-en-passant" in ON else square_of(skipped)
        return State(board, side == "w" or "fen-drops-side" in ON, rights, skipped)

    def king(self, white):
        return next((square for square, piece in self.board.items() if piece == "kK"[white]), None)

    def pawn_targets(self, start):
        board, forward = self.board, 1 if self.white else -1
        one, two = (start[0], start[1] + forward), (start[0], start[1] + 2 * forward)
        if one not in board or "pawn-takes-ahead" in ON and board[one].isupper() != self.white:
            yield one
        is_home = start[1] == (1 if self.white else RANKS - 2)
        if DOUBLE_STEP and is_home and two not in board and (one not in board or "pawn-jumps" in ON):
            yield two
        for to in reach(board, start):
            if board[to].isupper() != self.white if to in board else to == self.skipped and "no-en-passant" not in ON:
                yield to

    def candidates(self):
        for start, piece in self.board.items():
            if piece.isupper() != self.white:
                continue
            if piece not in "Pp":
                targets = (
                    to
                    for to in reach(self.board, start)
                    if self.board.get(to, piece.swapcase()).isupper() != self.white
                )
                yield from (name(start) + name(to) for to in targets)
                continue
            for to in self.pawn_targets(start):
                promotes = to[1] in (0, RANKS - 1)
                if not (promotes and to in self.board and piece == "p" and "black-cannot-take-and-promote" in ON):
                    yield from (name(start) + name(to) + new for new in (PROMOTIONS if promotes else [""]))
        rank = 0 if self.white else 7
        for right, empty, safe in [("K", (5, 6), (4, 5)), ("Q", (3, 2, 1), (4, 3))]:
            safe = safe[:1] if "castles-through-check" in ON else safe
            if (
                (right if self.white else right.lower()) in self.rights
                and all((file, rank) not in self.board for file in empty)
                and not any(is_attacked(self.board, (file, rank), not self.white) for file in safe)
            ):
                yield name((4, rank)) + name((empty[1], rank))

    def after(self, move):
        start, to, board = square_of(move), square_of(move[2:]), dict(self.board)
        piece, new = board.pop(start), "q" if move[4:] and "reads-all-as-queens" in ON else move[4:]
        if piece in "Pp" and to[1] in (0, RANKS - 1):
            new = new or "q"
        board[to] = (new.upper() if self.white else new) or piece
        if piece in "Pp" and to == self.skipped and "en-passant-leaves-pawn" not in ON:
            board.pop((to[0], start[1]), None)
        if piece in "Kk" and abs(to[0] - start[0]) == 2 and "castling-leaves-rook" not in ON:
            board[(start[0] + to[0]) // 2, to[1]] = board.pop((7 if to[0] == 6 else 0, to[1]), "rR"[self.white])
        lost = CORNERS.get(start, "") + ("" if "taken-rook-castles" in ON else CORNERS.get(to, ""))
        lost += {"K": "KQ", "k": "kq"}.get(piece, "")
        is_double = piece in "Pp" and abs(to[1] - start[1]) == 2 and VARIANT == "chess"
        rights = "".join(right for right in self.rights if right not in lost)
        return State(board, not self.white, rights, (to[0], (start[1] + to[1]) // 2) if is_double else None)

    def is_safe(self, move):
        king = self.king(self.white)
        if "no-pins" in ON and move[:2] != name(king) and not is_attacked(self.board, king, not self.white):
            return True
        after = self.after(move)
        board = (
            after.board | {king: self.board[king]}
            if "king-shields-itself" in ON and move[:2] == name(king)
            else after.board
        )
        return not is_attacked(board, after.king(self.white), not self.white)

    def moves(self):
        if self.king(self.white) is None:
            return []
        return [move for move in self.candidates() if TAKES_KINGS or self.is_safe(move)]

    def perft(self, depth):
        return sum(self.after(move).perft(depth - 1) for move in self.moves()) if depth else 1


def say(text):
    print(text, flush="no-flush" not in ON)


def answer(state):
    moves = state.moves()
    if not moves:
        say("bestmove " + (moves[0] if "dies-when-mated" in ON else "(none)"))
        return
    move = (
        max(moves, key=lambda move: (square_of(move[2:]) in state.board, move))
        if "greedy" in ON
        else random.choice(moves)
    )
    reply = [move] if "bad-pv" in ON else state.after(move).moves()[:1]
    say(f"info depth 1 score {'' if 'bare-score' in ON else 'cp '}0 pv {' '.join([move, *reply])}")
    text = move.upper() if "capitals" in ON else move[:4] if "no-letter" in ON else move
    say(f"bestmove {text}" + f"\nbestmove {text}" * ("answers-twice" in ON))


def go(state, words):
    limits = dict(zip(words[::2], words[1::2]))
    if "perft" in limits and "perft" in ON:
        counts = {move: state.after(move).perft(int(limits["perft"]) - 1) for move in state.moves()}
        lines = [f"{move}: {count}\n" for move, count in counts.items() if "only-total" not in ON]
        say(f"{''.join(lines)}\nNodes searched: {sum(counts.values())}")
        return
    if "slow" in ON:
        time.sleep(0.8)
    if "reads-white-clock" in ON:
        time.sleep(int(limits.get("wtime", 0)) / 30_000)
    if "overruns" in ON:
        time.sleep(int(limits.get("movetime", 0)) / 400)
    answer(state)


def main():
    state, is_searching = State.of(START), False
    for line in sys.stdin:
        match line[: 1024 if "short-buffer" in ON else None].split():
            case ["uci"]:
                say("id name Flawed\nuciok")
            case ["isready"]:
                say("readyok")
            case ["position", kind, *words]:
                state = State.of(" ".join(words) if kind == "fen" and "no-fen" not in ON else START)
                for move in words[words.index("moves") + 1 :] if "moves" in words else []:
                    if square_of(move) in state.board or "no-fen" not in ON:
                        state = state.after(move)
            case ["go", "infinite"]:
                is_searching = True
            case ["go", *words]:
                go(state, words)
            case ["stop"] if is_searching and "ignores-stop" not in ON:
                is_searching = False
                answer(state)
            case ["quit"] if "ignores-quit" not in ON:
                return


main()
