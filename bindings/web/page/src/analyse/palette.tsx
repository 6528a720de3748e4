import type { Color, Piece } from "pentachess";
import { useState } from "preact/hooks";
import { Figure } from "../board/figure";
import { capitalized } from "../chess/words";
import { Icon } from "../ui/icon";
import { PIECE_KINDS } from "./draft";

/** What a tap on a square does in the editor. */
export type Brush = Piece | "move" | "erase";

interface Props {
  color: Color;
  tool: "move" | "erase";
  brush: Brush;
  onChoose: (brush: Brush) => void;
  onDrop: (square: string, piece: Piece) => void;
}

/** One side's spare pieces, to choose as the brush or to drag onto the board. */
export function Palette({ color, tool, brush, onChoose, onDrop }: Props) {
  const [carried, setCarried] = useState<{ piece: Piece; left: string; top: string }>();

  function spare(piece: Piece) {
    const isChosen = typeof brush === "object" && brush.color === color && brush.kind === piece.kind;
    const under = (event: MouseEvent) => document.elementFromPoint(event.clientX, event.clientY);
    return (
      <button
        key={piece.kind}
        type="button"
        aria-label={`${capitalized(color)} ${piece.kind}`}
        aria-pressed={isChosen}
        onClick={(event) => event.detail === 0 && onChoose(piece)}
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={(event) =>
          event.currentTarget.hasPointerCapture(event.pointerId) &&
          setCarried({ piece, left: `${event.clientX}px`, top: `${event.clientY}px` })
        }
        onLostPointerCapture={() => setCarried(undefined)}
        onPointerUp={(event) => {
          const square = under(event)?.closest<HTMLElement>("[data-square]")?.dataset.square;
          if (square) onDrop(square, piece);
          else if (event.currentTarget.contains(under(event))) onChoose(isChosen ? "move" : piece);
        }}
      >
        <Figure piece={piece} />
      </button>
    );
  }

  return (
    <div class="palette" role="group" aria-label={`Spare ${color} pieces`}>
      {PIECE_KINDS.map((kind) => spare({ color, kind }))}
      <button
        type="button"
        aria-label={tool === "move" ? "Move pieces" : "Remove pieces"}
        aria-pressed={brush === tool}
        onClick={() => onChoose(tool)}
      >
        <Icon name={tool === "move" ? "move" : "trash"} />
      </button>
      {carried && (
        <div class="carried" style={{ left: carried.left, top: carried.top }}>
          <Figure piece={carried.piece} />
        </div>
      )}
    </div>
  );
}
