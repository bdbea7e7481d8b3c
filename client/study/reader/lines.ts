import type { SceneLine, SceneSpeech, SceneText } from "../../api.gen";

export interface Picked {
  line: SceneLine;
  speech: SceneSpeech;
}

export const linesIn = (speech: SceneSpeech): SceneLine[] =>
  speech.parts.flatMap((line) => (line.kind === "direction" ? [] : line));

export const linesOf = (scene: SceneText): Picked[] =>
  scene.parts.flatMap((speech) =>
    speech.kind === "direction" ? [] : linesIn(speech).map((line) => ({ line, speech })),
  );
