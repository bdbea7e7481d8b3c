import type { Meaning } from "../../api.gen";
import { MeaningNote } from "../lines";

/** Explains a cue while what follows it is hidden. The server has left out whatever would tell. */
export function CueMeaning({ meaning }: { meaning: Meaning }) {
  if (!meaning.sense && !meaning.glosses.length) return null;
  return (
    <details class="cue-meaning">
      <summary>What the cue means</summary>
      <MeaningNote meaning={meaning} />
    </details>
  );
}
