// A few plucked notes, made in the browser so that there is nothing to download.
import { soundIsOn } from "./preferences";

/** Semitones from middle C. */
const PHRASES: Record<string, number[]> = {
  play: [-5],
  trick: [0, 7],
  request: [2, 9],
  trade: [0, 4, 7, 12],
  no_trade: [5, 3, -2],
  ferdinand: [7, 11, 14, 19],
  end: [0, 4, 7, 12, 7, 12, 16],
  turn: [19],
};

let audio: AudioContext | undefined;

export function sound(...kinds: string[]): void {
  const notes = kinds.flatMap((kind) => PHRASES[kind] ?? []).slice(-8);
  if (!notes.length || !soundIsOn()) return;
  audio ??= new AudioContext();
  void audio.resume();
  for (const [i, note] of notes.entries()) {
    const start = audio.currentTime + i * 0.11;
    const string = new OscillatorNode(audio, { type: "triangle", frequency: 261.63 * 2 ** (note / 12) });
    const pluck = new GainNode(audio, { gain: 0 });
    pluck.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.14, start + 0.006);
    pluck.gain.exponentialRampToValueAtTime(0.001, start + 0.5);
    string.connect(pluck).connect(audio.destination);
    string.start(start);
    string.stop(start + 0.5);
  }
}
