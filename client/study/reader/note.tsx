import type { BookEntry, BookLine, BookScene } from "../../api.gen";
import { CopyButton, capitalised, Icon, Sheet } from "../../kit";
import { Initial, placeUrl, RehearseLine } from "../lines";

export interface Picked {
  line: BookLine;
  speaker: string;
}

const linesOf = (scene: BookScene): Picked[] =>
  scene.parts.flatMap((speech) =>
    speech.kind === "direction"
      ? []
      : speech.parts.flatMap((line) =>
          line.kind === "direction" ? [] : { line, speaker: speech.speaker_name },
        ),
  );

interface Props extends Picked {
  scene: BookScene;
  entry: BookEntry;
  onPick: (picked: Picked) => void;
  onClose: () => void;
}

/** Whose line it is, and ways to keep it. */
export function LineNote({ line, speaker, scene, entry, onPick, onClose }: Props) {
  const parts = line.last ? [] : [...new Set([...line.by, ...line.about])];
  const lines = linesOf(scene);
  const at = lines.findIndex((other) => other.line.id === line.id);
  // Lines are closer than a finger is wide, so these buttons correct a near miss.
  const neighbour = (picked: Picked | undefined, icon: "back" | "next", label: string) => (
    <button
      type="button"
      class="btn icon"
      aria-label={label}
      data-repeat
      aria-disabled={!picked}
      onClick={() => picked && onPick(picked)}
    >
      <Icon name={icon} />
    </button>
  );
  return (
    <Sheet title={`${entry.title}, line ${line.number}`} class="reader line-note" onClose={onClose}>
      <div class="stack">
        <figure class="quotation" aria-live="polite">
          <blockquote translate={false}>{line.text}</blockquote>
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
          <div key={`${line.id} ${part}`} class="row spread">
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
        <div key={line.id} class="row">
          {parts.length > 0 && <RehearseLine line={line.id} kind="sequel" />}
          <CopyButton
            class="btn small"
            text={placeUrl({ line: line.id, scene: entry.id, title: entry.title })}
          >
            Copy link
          </CopyButton>
        </div>
        <div class="row spread">
          {neighbour(lines[at - 1], "back", "The line before")}
          <span class="small muted">Not the line that you meant?</span>
          {neighbour(lines[at + 1], "next", "The line after")}
        </div>
      </div>
    </Sheet>
  );
}
