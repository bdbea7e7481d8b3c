// Whose lines are picked out, and Gambit's marks of who may recite what.
import type { LabelledLine } from "../../api.gen";
import { capitalised, listed, Toggle, useStored } from "../../kit";
import { Initial, PARTS, type Part } from "../lines";

const NOBODY: string[] = [];

/** The speakers whose parts are picked out. One of a small group may read several. */
export const usePicked = () => useStored("reader:parts", NOBODY);

export const useMarked = () => useStored("reader:marks", false);

/** The one of Gambit's four whose lines are counted and found, while its marks are on. */
export function useFollowed(): Part | undefined {
  const [[picked], [marked]] = [usePicked(), useMarked()];
  return marked ? PARTS.find((part) => picked.includes(part)) : undefined;
}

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

export function MarksSwitch() {
  const [marked, setMarked] = useMarked();
  return <Toggle label="Gambit’s marks" checked={marked} onChange={setMarked} />;
}

/** Follows one of the four; pressed again, nobody. */
export function Follow() {
  const [followed, [, pick]] = [useFollowed(), usePicked()];
  return (
    <fieldset class="follow no-print">
      <legend class="sr-only">Count and find one character’s lines</legend>
      {PARTS.map((part) => (
        <button
          key={part}
          type="button"
          class={`btn small part-${part}`}
          aria-pressed={part === followed}
          onClick={() => pick(part === followed ? [] : [part])}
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
