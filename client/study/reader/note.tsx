import type { SceneHeading, SceneText } from "../../api.gen";
import { CopyButton, capitalised, Icon, Sheet, type Spoken, spokenIn } from "../../kit";
import { Initial, MeaningNote, placeUrl, RehearseLine, Verse } from "../lines";
import { addressOf } from "../rehearsal/address";
import type { Hearing } from "./hearing";
import { linesIn, linesOf, type Picked } from "./lines";
import { useMarked } from "./marks";

interface Props extends Picked {
  scene: SceneText;
  entry: SceneHeading;
  hearing: Hearing;
  onPick: (picked: Picked) => void;
  onClose: () => void;
}

/** What a line means, whose it is, and ways to keep it. */
export function LineNote({ line, speech, scene, entry, hearing, onPick, onClose }: Props) {
  const parts = line.last ? [] : [...new Set([...line.by, ...line.about])];
  const [marked] = useMarked();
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
  const hear = (pieces: () => Spoken[], label: string) => (
    <button
      type="button"
      class="btn small"
      onClick={() => {
        onClose();
        hearing.only(pieces());
      }}
    >
      <Icon name="sound" />
      {label}
    </button>
  );
  const onPage = () => document.getElementById(speech.id);
  const speechWords = () => spokenIn(onPage()).filter((piece) => piece.matches(".words"));
  // The plain English is marked as it is read if the page shows it.
  const speechSenses = () => {
    const shown = [...(onPage()?.querySelectorAll<HTMLElement>(".plain .in-plain") ?? [])];
    const own = scene.senses.filter(({ id }) => spoken.some(({ senses }) => senses.includes(id)));
    return shown.length ? shown : own.map(({ sense }) => sense);
  };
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
    <Sheet title={entry.title} class="reader line-note" onClose={onClose}>
      <div class="stack">
        <figure class="quotation" aria-live="polite">
          <blockquote>
            <Verse text={line.text} />
          </blockquote>
          <figcaption class="caps" translate={false}>
            {speech.speaker_name}
          </figcaption>
        </figure>
        <MeaningNote meaning={meaning} />
        <hr />
        <div key={line.id} class="row">
          {hearing.available && hear(speechWords, "Hear the speech")}
          {hearing.available && hear(speechSenses, "Hear it in plain English")}
          <a class="btn small" href={addressOf({ selection })}>
            <Icon name="quill" />
            Rehearse this speech
          </a>
          <CopyButton
            class="btn small"
            text={placeUrl({ line: line.id, scene: entry.id, title: entry.title })}
          >
            Copy link
          </CopyButton>
        </div>
        <details open={marked}>
          <summary>In Miranda’s Gambit</summary>
          <div class="stack tight">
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
            {parts.length > 0 && <RehearseLine line={line.id} kind="sequel" />}
          </div>
        </details>
        <div class="row spread">
          {neighbour(lines[at - 1], "back", "The line before")}
          <span class="small muted">Not the line that you meant?</span>
          {neighbour(lines[at + 1], "next", "The line after")}
        </div>
      </div>
    </Sheet>
  );
}
