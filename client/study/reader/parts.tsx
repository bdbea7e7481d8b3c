import { useEffect } from "preact/hooks";
import type { SceneText } from "../../api.gen";
import { capitalised, plural } from "../../kit";
import { linesOf } from "./lines";
import { usePicked } from "./marks";

/** The scene's speakers, with the length of each part so that a group can share them out. */
export function PartPicker({ scene }: { scene: SceneText }) {
  const [picked, pick] = usePicked();
  const sizes = new Map<string, number>();
  for (const { speech } of linesOf(scene)) {
    for (const speaker of speech.speakers) sizes.set(speaker, (sizes.get(speaker) ?? 0) + 1);
  }
  useEffect(() => {
    const linked = new URLSearchParams(location.search).get("part");
    if (!linked) return;
    if (sizes.has(linked)) pick([linked]);
    history.replaceState(history.state, "", location.pathname + location.hash);
  }, []);
  return (
    <fieldset class="part-picker no-print">
      <legend class="small muted">Pick out your part. Tap a word or a line for its meaning.</legend>
      {[...sizes].map(([speaker, lines]) => (
        <button
          key={speaker}
          type="button"
          class="btn small"
          aria-pressed={picked.includes(speaker)}
          onClick={() =>
            pick(picked.includes(speaker) ? picked.filter((one) => one !== speaker) : [...picked, speaker])
          }
        >
          {capitalised(speaker)} <small aria-hidden="true">{lines}</small>
          <span class="sr-only">{plural(lines, "line")}</span>
        </button>
      ))}
    </fieldset>
  );
}
