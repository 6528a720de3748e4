import { Board, type Color, type Piece, type Variant } from "pentachess";
import { useState } from "preact/hooks";
import { Geometry, isSameShape } from "../board/geometry";
import { Surface } from "../board/surface";
import { variantOptions, variantsWith } from "../chess/variants";
import { other, problemOf } from "../chess/words";
import { Button, Choice, Select, Status, Switch, Tool, Undo } from "../ui/controls";
import { Layout } from "../ui/layout";
import { announce } from "../ui/notices";
import { type Draft, draftOf, fenOf } from "./draft";
import { type Brush, Palette } from "./palette";
import type { AnalysisState } from "./state";

const CASTLINGS = [
  ["K", "White O-O"],
  ["Q", "White O-O-O"],
  ["k", "Black O-O"],
  ["q", "Black O-O-O"],
] as const;

function tryBoard(variant: Variant, fen: string): Board | string {
  try {
    return new Board(variant, fen);
  } catch (error) {
    return problemOf(error);
  }
}

/** Sets up a position. The core says what is wrong with it, as it is built. */
export function Editor({ analysis, draft }: { analysis: AnalysisState; draft: Draft }) {
  const [brush, setBrush] = useState<Brush>("move");
  const [lifted, setLifted] = useState<string>();
  const { variant, placement, turn, castling } = draft;
  const { side } = analysis.view;
  const start = new Board(variant);
  const fen = fenOf(draft);
  const board = tryBoard(variant, fen);
  const castlings = CASTLINGS.filter(([letter]) => (draftOf(start).castling + castling).includes(letter));

  /** Any change can take a piece off, so the first one to another tab's position counts as a removal. */
  function change(part: Partial<Draft>, how: "change" | "remove" = analysis.draft.isWriter ? "change" : "remove") {
    analysis.draft[how]({ ...draft, rest: "- 0 1", isUntouched: false, ...part });
    setLifted(undefined);
  }

  /** The pieces stay if they fit, unless they only stand at the start. */
  function changeVariant(name: Variant) {
    const next = new Board(name);
    const kept = [...castling].filter((letter) => draftOf(next).castling.includes(letter));
    if (isSameShape(next, start) && fen !== start.fen) change({ variant: name, castling: kept.join("") });
    else change({ ...draftOf(next), isUntouched: true }, "remove");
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
    <Layout
      shape={start}
      above={palette(other(side), "erase")}
      below={palette(side, "move")}
      board={
        <Surface
          geometry={new Geometry(start, side)}
          placement={placement}
          marks={{ selected: [lifted] }}
          onPress={onPress}
          onDrop={(from, to) => put(to, placement[from], from)}
        />
      }
      status={
        <Status
          title="Set up a position"
          detail={
            typeof board === "string" ? (
              <span class="problem" role="alert">
                {board}
              </span>
            ) : (
              "Choose a piece and tap squares, or drag pieces on and off."
            )
          }
        >
          <Undo record={analysis.draft} />
          <Button
            look="primary"
            label="Analyse"
            name="Analyse this position"
            disabled={typeof board === "string"}
            onClick={() => typeof board === "string" || analysis.finishEditing(board)}
          />
        </Status>
      }
      tools={
        <>
          <Tool
            icon="first"
            label="Start position"
            onClick={() => change({ ...draftOf(start), isUntouched: true }, "remove")}
          />
          <Tool icon="trash" label="Empty board" onClick={() => change({ placement: {}, castling: "" }, "remove")} />
          <Tool icon="flip" label="Flip board" onClick={() => analysis.flip()} />
          <Tool icon="close" label="Cancel" onClick={() => analysis.draft.remove(undefined)} />
        </>
      }
      details={
        <div class="form">
          <Select
            label="Game"
            value={variant}
            options={variantOptions(variantsWith(analysis.view.tree.board(analysis.view.node).variant, variant))}
            onChange={changeVariant}
          />
          <Choice
            label="To move"
            value={turn}
            onChange={(color) => change({ turn: color })}
            options={[
              ["white", "White"],
              ["black", "Black"],
            ]}
          />
          {castlings.length > 0 && (
            <fieldset class="castling">
              <legend>Castling</legend>
              {castlings.map(([letter, label]) => (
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
        </div>
      }
    />
  );
}
