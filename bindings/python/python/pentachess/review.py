"""The review of a game: what each move lost, and what that comes to for each player."""

from dataclasses import dataclass, field
from typing import Any, Literal

from ._checks import side
from ._native import Move
from .pgn import Game
from .pieces import Color
from .results import Info, Score


@dataclass(frozen=True)
class Verdict:
    """What the engine makes of one position of a game, for the side to move."""

    ply: int
    """The index of `move` in the game's moves."""
    fen: str
    turn: Color
    score: Score
    chances: float
    """The points that the side to move can expect, from 0 to 1."""
    lines: list[Info] = field(repr=False)
    """The best lines, best first."""
    better_line: list[Move]
    """As much of the best line as is worth showing."""
    move: Move | None
    """The move that was played; None in the last position."""
    chances_lost: float
    judgement: Literal["inaccuracy", "mistake", "blunder"] | None
    """For a loss of at least 0.1, 0.2 and 0.3."""

    @classmethod
    def _of(cls, ply: int, fields: dict[str, Any]) -> "Verdict":
        turn, (centipawns, moves) = fields["turn"], fields.pop("score")
        lines = [Info._of(line, turn) for line in fields.pop("lines")]
        return cls(ply, score=Score(centipawns, moves, turn, turn), lines=lines, **fields)


@dataclass(frozen=True)
class Summary:
    """How well one side played. It prints as a sentence."""

    moves: int
    inaccuracies: int
    mistakes: int
    blunders: int
    average_loss: float
    """The winning chances that its average move lost, from 0 to 1."""
    _text: str = field(repr=False)

    def __str__(self) -> str:
        return self._text


@dataclass(frozen=True)
class Review:
    """A whole game's verdicts. It prints as a report of each bad move, and a summary for each player."""

    verdicts: list[Verdict] = field(repr=False)
    """One for each position, the last one too."""
    mistakes: list[Verdict]
    """Those with a judgement, the one that lost most first."""
    white: Summary
    black: Summary
    game: Game
    """The game with scores, glyphs, comments and the better lines added."""
    _text: str = field(repr=False)

    @classmethod
    def _of(cls, parts: tuple[Any, ...]) -> "Review":
        all_fields, summaries, worst_plies, text, annotated = parts
        verdicts = [Verdict._of(ply, fields) for ply, fields in enumerate(all_fields)]
        white, black = (Summary(*(*counts, loss, sentence)) for counts, loss, sentence in summaries)
        return cls(verdicts, [verdicts[ply] for ply in worst_plies], white, black, Game(annotated), text)

    def summary(self, color: Color) -> Summary:
        """`white` or `black`."""
        return self.white if side(color) else self.black

    def pgn(self) -> str:
        """The annotated game."""
        return str(self.game)

    def __str__(self) -> str:
        return self._text
