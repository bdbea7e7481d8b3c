import type { BookScene, BookSpeech, SceneLine } from "../../api.gen";

export interface Picked {
  line: SceneLine;
  speech: BookSpeech;
}

export const linesIn = (speech: BookSpeech): SceneLine[] =>
  speech.parts.flatMap((line) => (line.kind === "direction" ? [] : line));

export const linesOf = (scene: BookScene): Picked[] =>
  scene.parts.flatMap((speech) =>
    speech.kind === "direction" ? [] : linesIn(speech).map((line) => ({ line, speech })),
  );
