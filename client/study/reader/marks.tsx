import type { LabelledLine } from "../../api.gen";
import { capitalised, listed, useStored } from "../../kit";
import { Initial, PARTS, type Part } from "../lines";

export const useFollowed = () => useStored<Part | null>("reader:part", null);

export function claims(line: LabelledLine): string {
  const names = (parts: Part[]) => listed(parts.map(capitalised));
  return [line.by.length && `by ${names(line.by)}`, line.about.length && `about ${names(line.about)}`]
    .filter(Boolean)
    .join(", ");
}

export function Marks({ by, about }: Pick<LabelledLine, "by" | "about">) {
  return (
    <span class="marks">
      {by.map((part) => (
        <Initial key={part} part={part} />
      ))}
      {about.map((part) => (
        <Initial key={`about ${part}`} part={part} about />
      ))}
    </span>
  );
}

/** Picks out one character's lines; pressed again, nobody's. */
export function Follow({ legend }: { legend: string }) {
  const [followed, follow] = useFollowed();
  return (
    <fieldset class="follow no-print">
      <legend class="sr-only">{legend}</legend>
      {PARTS.map((part) => (
        <button
          key={part}
          type="button"
          class={`btn small part-${part}`}
          aria-pressed={part === followed}
          onClick={() => follow(part === followed ? null : part)}
        >
          <Initial part={part} />
          {capitalised(part)}
        </button>
      ))}
    </fieldset>
  );
}

export function Key({ part }: { part: Part }) {
  return (
    <span class="key">
      <span>
        <Initial part={part} /> by {capitalised(part)}
      </span>
      <span>
        <Initial part={part} about /> about {capitalised(part)}
      </span>
    </span>
  );
}
