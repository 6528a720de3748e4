import { Board, type Color, type Variant, describeVariant, levelTimes } from "pentachess";
import { useState } from "preact/hooks";
import { rulesOf, titleOf } from "../chess/variants";
import { Button, Choice, Select } from "../ui/controls";
import { Dialog } from "../ui/dialog";
import type { Setup } from "./game";
import { GameCard, GameChoice } from "./game-choice";
import { LADDER, type Opponent, eloOf } from "./opponent";
import { ARMY_FEN, scatterQueen } from "./set-games";

const CLASSICS = {
  MCHESS: ["MCHESS", "The HP-41C calculator's 5×5 program, by Valentín Albillo. It looks one move ahead."],
  SC3: ["SC3", "The Single Chip Chess Computer, which fitted in a matchbox. It counts only material."],
  HP67: ["HP-67", "Valentín Albillo's calculator has White's whole army, and mates your lone king by move six."],
  queen: [
    "Queen and king",
    "You have a lone king. Queen and king mate it in ten moves at most: how long can you last?",
  ],
} as const;
type Classic = keyof typeof CLASSICS;

/** Minutes for the game, and seconds more for each move. */
const CLOCKS = ["1+0", "3+2", "5+3", "10+5", "15+10", "30+0"];

const upTo = (count: number) => Array.from({ length: count }, (_, i) => i + 1);

const suitsMchess = (variant: Variant) => describeVariant(variant).suitsMchess;

function levelNote(level: number): string {
  const elo = eloOf(level);
  if (elo === null) return "The engine at its best.";
  return elo === 0 ? "Moves at random: just right for a first game." : `About ${elo} Elo above random moves.`;
}

function sc3Note(level: number): string {
  const seconds = (levelTimes()[level - 1] ?? 0) / 1000;
  const time = seconds < 120 ? `${seconds} seconds` : `${Math.round(seconds / 60)} minutes`;
  return `A level is only a time limit: up to ${time} a move. It moves as soon as its choice is settled, which is mostly at once.`;
}

interface Props {
  /** The choices start as those of the last game. */
  last: Setup;
  /** A position to play from, in place of a variant's start. */
  from: Board | undefined;
  onStart: (setup: Setup) => void;
  onClose: () => void;
}

export function NewGame({ last, from, onStart, onClose }: Props) {
  const was = last.opponent;
  const [group, setGroup] = useState(was.kind === "ladder" || was.kind === "friend" ? was.kind : "classic");
  const [chosenClassic, setClassic] = useState<Classic>(
    was.kind === "ladder" || was.kind === "friend" ? "MCHESS" : was.kind,
  );
  const [level, setLevel] = useState(was.kind === "ladder" ? was.level : 2);
  const [seconds, setSeconds] = useState(was.kind === "ladder" ? was.seconds : 1);
  const [sc3Level, setSc3Level] = useState(was.kind === "SC3" ? was.level : 1);
  const [chosenVariant, setVariant] = useState(last.variant);
  const [isChoosing, setChoosing] = useState(false);
  const [side, setSide] = useState<Color | "random">(from?.turn ?? last.color);
  const [clock, setClock] = useState(
    last.timeControl ? `${last.timeControl.base / 60_000}+${last.timeControl.increment / 1000}` : "",
  );

  const allClassics = Object.keys(CLASSICS) as Classic[];
  const classics = allClassics.filter(
    (kind) => kind === "SC3" || !from || (kind === "MCHESS" && suitsMchess(from.variant)),
  );
  const classic = classics.includes(chosenClassic) ? chosenClassic : "SC3";
  const opponent = chooseOpponent();
  const isSetGame = opponent.kind === "HP67" || opponent.kind === "queen";
  const canPlay = (each: Variant) => opponent.kind !== "MCHESS" || suitsMchess(each);
  const variant = canPlay(chosenVariant) ? chosenVariant : "hpmini";

  function chooseOpponent(): Opponent {
    if (group === "ladder") return { kind: "ladder", level, seconds };
    if (group === "friend") return { kind: "friend" };
    return classic === "SC3" ? { kind: "SC3", level: sc3Level } : { kind: classic };
  }

  function start() {
    const [minutes, increment = 0] = clock.split("+").map(Number);
    const timeControl = minutes ? { base: minutes * 60_000, increment: increment * 1000 } : null;
    const board = isSetGame
      ? new Board("chess", opponent.kind === "HP67" ? ARMY_FEN : scatterQueen())
      : (from ?? new Board(variant));
    const drawn = Math.random() < 0.5 ? "white" : "black";
    const color = isSetGame ? "black" : side === "random" ? drawn : side;
    onStart({ variant: board.variant, startFen: board.fen, color, opponent, timeControl });
  }

  function choose(chosen: Variant) {
    setVariant(chosen);
    setChoosing(false);
  }

  return (
    <Dialog
      title={from ? "Play from this position" : "New game"}
      onClose={onClose}
      footer={<Button look="primary" label="Start game" onClick={start} />}
    >
      <Choice
        label="Opponent"
        value={group}
        onChange={setGroup}
        options={[
          ["ladder", "Computer"],
          ["classic", "Classics"],
          ["friend", "A friend"],
        ]}
      />
      {group === "ladder" && (
        <div class="levels">
          <Choice
            label="Level"
            value={level}
            onChange={setLevel}
            options={upTo(LADDER.length).map((n) => [n, String(n)])}
          />
          <p class="note">
            <strong>{LADDER[level - 1]}.</strong> {levelNote(level)}
          </p>
        </div>
      )}
      {group === "ladder" && level === LADDER.length && !clock && (
        <Choice
          label="Time for its move"
          value={seconds}
          onChange={setSeconds}
          options={[1, 3, 10, 60, 600].map((n) => [n, n < 60 ? `${n} s` : `${n / 60} min`])}
        />
      )}
      {group === "classic" && (
        <div>
          <Choice
            label="Program"
            value={classic}
            onChange={setClassic}
            options={classics.map((kind) => [kind, CLASSICS[kind][0]])}
          />
          <p class="note">{CLASSICS[classic][1]}</p>
        </div>
      )}
      {opponent.kind === "SC3" && (
        <div>
          <Choice
            label="Level"
            value={sc3Level}
            onChange={setSc3Level}
            options={upTo(levelTimes().length).map((n) => [n, String(n)])}
          />
          <p class="note">{sc3Note(sc3Level)}</p>
        </div>
      )}
      {from && (
        <div class="note">
          <p>
            {titleOf(from.variant)}, with {from.turn} to move: <code>{from.fen}</code>
          </p>
          <p>{rulesOf(from.variant)}</p>
        </div>
      )}
      {!from && !isSetGame && (
        <div class="chosen-game">
          <GameCard variant={variant} onClick={() => setChoosing(true)}>
            <span class="button plain">Change</span>
          </GameCard>
        </div>
      )}
      {isChoosing && (
        <Dialog title="Choose a game" onClose={() => setChoosing(false)}>
          <GameChoice current={variant} canPlay={canPlay} onChoose={choose} />
        </Dialog>
      )}
      {!isSetGame && (
        <Choice
          label={group === "friend" ? "At the bottom" : "Your side"}
          value={side}
          onChange={setSide}
          options={[
            ["white", "White"],
            ["random", "Random"],
            ["black", "Black"],
          ]}
        />
      )}
      <Select
        label="Clock"
        value={clock}
        onChange={setClock}
        options={[
          ["", "No clock"],
          ...CLOCKS.map((name) => [name, `${name.replace("+", " min + ")} s a move`] as const),
        ]}
      />
    </Dialog>
  );
}
