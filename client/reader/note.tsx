import type { BookEntry, BookLine } from "../api.gen";
import { CopyButton, capitalised, Sheet } from "../kit";
import { Initial, placeUrl, RehearseLine } from "../lines";

interface Props {
  line: BookLine;
  speaker: string;
  entry: BookEntry;
  onClose: () => void;
}

/** Whose line it is, and ways to keep it. */
export function LineNote({ line, speaker, entry, onClose }: Props) {
  const parts = line.last ? [] : [...new Set([...line.by, ...line.about])];
  return (
    <Sheet title={`${entry.title}, line ${line.number}`} class="reader line-note" onClose={onClose}>
      <div class="stack">
        <figure class="quotation">
          <blockquote>{line.text}</blockquote>
          <figcaption class="caps">{speaker}</figcaption>
        </figure>
        {parts.length === 0 && (
          <p class="muted">
            {line.last
              ? "Nothing follows the play’s last line, so it cannot be recited for a trade."
              : "It is neither by nor about any of the four, so nobody can trade with it."}
          </p>
        )}
        {parts.map((part) => (
          <div key={part} class="row spread">
            <span class="part-name">
              <Initial part={part} about={!line.by.includes(part)} />
              {line.by.includes(part) ? "By" : "About"} {capitalised(part)}
            </span>
            <RehearseLine
              line={line.id}
              kind="line"
              character={part}
              label={`Rehearse as ${capitalised(part)}`}
            />
          </div>
        ))}
        <hr />
        <div class="row">
          {parts.length > 0 && <RehearseLine line={line.id} kind="sequel" />}
          <CopyButton
            class="btn small"
            text={placeUrl({ line: line.id, scene: entry.id, title: entry.title })}
          >
            Copy link
          </CopyButton>
        </div>
      </div>
    </Sheet>
  );
}
