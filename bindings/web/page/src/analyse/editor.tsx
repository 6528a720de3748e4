import { Board, type Color, type Piece, type Variant } from "pentachess";
import { useState } from "preact/hooks";
import { Geometry, type Placement } from "../board/geometry";
import { Surface } from "../board/surface";
import { placementField } from "../chess/fen";
import { variantOptions } from "../chess/variants";
import { other, problemOf } from "../chess/words";
import { Button, Choice, Select, Status, Switch } from "../ui/controls";
import { announce } from "../ui/notices";
import { Stage } from "../ui/stage";
import { type Brush, Palette } from "./palette";

const CASTLINGS = [
  ["K", "White O-O"],
  ["Q", "White O-O-O"],
  ["k", "Black O-O"],
  ["q", "Black O-O-O"],
] as const;

interface Draft {
  variant: Variant;
  placement: Placement;
  turn: Color;
  castling: string;
  /** The rest of the FEN: en passant and the move counters, which hold only until something is changed. */
  rest: string;
}

function draftOf({ variant, pieces, turn, fen }: Board): Draft {
  const [, , castling = "", ...rest] = fen.split(" ");
  return { variant, placement: pieces, turn, castling: castling.replace("-", ""), rest: rest.join(" ") };
}

function tryBoard(variant: Variant, fen: string): Board | string {
  try {
    return new Board(variant, fen);
  } catch (error) {
    return problemOf(error);
  }
}

interface Props {
  initial: Board;
  side: Color;
  onDone: (board: Board) => void;
  onCancel: () => void;
}

/** Sets up a position. The core says what is wrong with it, as it is built. */
export function Editor({ initial, side, onDone, onCancel }: Props) {
  const [draft, setDraft] = useState(draftOf(initial));
  const [brush, setBrush] = useState<Brush>("move");
  const [lifted, setLifted] = useState<string>();
  const { variant, placement, turn, castling } = draft;
  const start = new Board(variant);
  const fen = `${placementField(placement, start.size)} ${turn.charAt(0)} ${castling || "-"} ${draft.rest}`;
  const board = tryBoard(variant, fen);

  function change(part: Partial<Draft>) {
    setDraft({ ...draft, rest: "- 0 1", ...part });
    setLifted(undefined);
  }

  function put(square: string | undefined, piece: Piece | undefined, emptied = square) {
    const others = Object.entries(placement).filter(([name]) => name !== emptied);
    change({ placement: Object.fromEntries(square && piece ? [...others, [square, piece]] : others) });
    announce(square && piece ? `${piece.color} ${piece.kind} on ${square}.` : `${emptied} is empty.`);
  }

  function onPress(square: string): boolean {
    if (brush === "erase") put(square, undefined);
    else if (brush !== "move") {
      const isSame = placement[square]?.color === brush.color && placement[square].kind === brush.kind;
      put(square, isSame ? undefined : brush);
    } else if (lifted && lifted !== square) put(square, placement[lifted], lifted);
    else if (placement[square]) {
      setLifted(lifted ? undefined : square);
      return true;
    }
    return false;
  }

  function setCastling(letter: string, isAllowed: boolean) {
    const kept = CASTLINGS.filter(([each]) => (each === letter ? isAllowed : castling.includes(each)));
    change({ castling: kept.map(([each]) => each).join("") });
  }

  const palette = (color: Color, tool: "move" | "erase") => (
    <Palette color={color} tool={tool} brush={brush} onChoose={setBrush} onDrop={put} />
  );
  return (
    <Stage
      above={palette(other(side), "erase")}
      below={palette(side, "move")}
      board={
        <Surface
          geometry={new Geometry(start.size, side)}
          placement={placement}
          marks={{ selected: [lifted] }}
          onPress={onPress}
          onDrop={(from, to) => put(to, placement[from], from)}
        />
      }
    >
      <Status title="Set up a position" detail="Choose a piece and tap squares, or drag pieces on and off." />
      <div class="form">
        <Select
          label="Board"
          value={variant}
          options={variantOptions()}
          onChange={(name) => change(draftOf(new Board(name)))}
        />
        <div class="actions">
          <Button label="Start position" onClick={() => change(draftOf(start))} />
          <Button label="Empty board" onClick={() => change({ placement: {}, castling: "" })} />
        </div>
        <Choice
          label="To move"
          value={turn}
          onChange={(color) => change({ turn: color })}
          options={[
            ["white", "White"],
            ["black", "Black"],
          ]}
        />
        {draftOf(start).castling && (
          <fieldset class="castling">
            <legend>Castling</legend>
            {CASTLINGS.map(([letter, label]) => (
              <Switch
                key={letter}
                label={label}
                on={castling.includes(letter)}
                onChange={(on) => setCastling(letter, on)}
              />
            ))}
          </fieldset>
        )}
        <code>{fen}</code>
        <p class="problem" role="alert">
          {typeof board === "string" && board}
        </p>
        <div class="actions last">
          <Button label="Cancel" onClick={onCancel} />
          <Button
            look="primary"
            label="Analyse this position"
            disabled={typeof board === "string"}
            onClick={() => typeof board === "string" || onDone(board)}
          />
        </div>
      </div>
    </Stage>
  );
}
