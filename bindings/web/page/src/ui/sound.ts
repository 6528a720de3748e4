import type { Board } from "pentachess";
import { spokenMove } from "../chess/words";
import { preferences } from "../store/preferences";
import { announce } from "./notices";

let context: AudioContext | undefined;

/** A short wooden knock. */
function knock(pitch: number, delay = 0) {
  // Browsers keep a page silent until it has been touched.
  if (!preferences.peek().sound || !navigator.userActivation.hasBeenActive) return;
  context ??= new AudioContext();
  const start = context.currentTime + delay;
  const [tone, volume] = [context.createOscillator(), context.createGain()];
  tone.frequency.setValueAtTime(pitch, start).exponentialRampToValueAtTime(pitch / 2, start + 0.06);
  volume.gain.setValueAtTime(0.3, start).exponentialRampToValueAtTime(0.001, start + 0.09);
  tone.connect(volume).connect(context.destination);
  tone.start(start);
  tone.stop(start + 0.1);
}

/** Lets the move that led to this board be heard, as a sound and through a screen reader. */
export function soundMove(board: Board) {
  announce(spokenMove(board));
  knock(420);
  if (board.history.at(-1)?.captured) knock(620, 0.05);
}
