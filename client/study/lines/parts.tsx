import type { LabelledLine } from "../../api.gen";
import { capitalised, cx } from "../../kit";

export type Part = LabelledLine["by"][number];

export const PARTS: readonly Part[] = ["prospero", "miranda", "ariel", "caliban"];

/** The character that the address names, as in `?as=ariel`. */
export const partInAddress = (): Part | undefined =>
  PARTS.find((part) => part === new URLSearchParams(location.search).get("as"));

/** A character's letter: solid for words by them, and a ring for words about them. */
export function Initial({ part, about }: { part: Part; about?: boolean }) {
  return (
    <span
      class={cx("initial", `part-${part}`, about && "about")}
      data-letter={capitalised(part)[0]}
      aria-hidden="true"
    />
  );
}

export const PART_OPTIONS = PARTS.map((part) => ({
  value: part,
  label: (
    <span class="part-name">
      <Initial part={part} />
      {capitalised(part)}
    </span>
  ),
}));
