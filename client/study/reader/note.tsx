import type { SceneHeading, SceneText } from "../../api.gen";
import { CopyButton, capitalised, Icon, Sheet } from "../../kit";
import { Initial, MeaningNote, placeUrl, RehearseLine } from "../lines";
import { addressOf } from "../rehearsal/address";
import { linesIn, linesOf, type Picked } from "./lines";

interface Props extends Picked {
  scene: SceneText;
  entry: SceneHeading;
  onPick: (picked: Picked) => void;
  onClose: () => void;
}

/** What a line means, whose it is, and ways to keep it. */
export function LineNote({ line, speech, scene, entry, onPick, onClose }: Props) {
  const parts = line.last ? [] : [...new Set([...line.by, ...line.about])];
  const lines = linesOf(scene);
  const at = lines.findIndex((other) => other.line.id === line.id);
  const meaning = {
    sense: scene.senses.flatMap(({ id, sense }) => (line.senses.includes(id) ? sense : [])).join(" "),
    context: scene.passages.find(({ id }) => id === line.passage)?.context ?? null,
    glosses: line.glosses.filter(
      (gloss, at) => line.glosses.findIndex(({ meaning }) => meaning === gloss.meaning) === at,
    ),
  };
  const spoken = linesIn(speech);
  const selection = { scene: scene.id, first: spoken[0]?.id, last: spoken.at(-1)?.id };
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
          <figcaption class="caps" translate={false}>
            {speech.speaker_name}
          </figcaption>
        </figure>
        <MeaningNote meaning={meaning} />
        <hr />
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
        <div key={line.id} class="row">
          <a class="btn small" href={addressOf({ selection })}>
            <Icon name="quill" />
            Rehearse this speech
          </a>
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
