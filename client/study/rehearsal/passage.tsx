// Choosing any passage or part to rehearse, and seeing how far one has got with it.
import { useEffect } from "preact/hooks";
import type { SceneLine, Tally } from "../../api.gen";
import { CopyButton, plural, Refusal, Select, Toggle, url, useLoad, useReading, Waiting } from "../../kit";
import { usePeople } from "../lines";
import { linesOf } from "../reader/lines";
import { type Ask, addressOf, type Placed, type Selection } from "./address";
import { BadLink, isBadLink } from "./bad-link";

type Choosing = { selection: Selection; choose: (selection: Selection) => void };

const KINDS = [
  { ask: "meaning", title: "What does it mean?", done: "understood" },
  { ask: "next", title: "What comes next?", done: "right" },
  { ask: "line", title: "Say it", done: "by heart" },
] as const;

function LinePicker({ selection, choose }: Choosing) {
  const { data: scene, error } = useLoad("/api/play/scenes/{scene}", {
    path: { scene: selection.scene ?? "" },
  });
  if (!scene) return <Refusal error={error} />;
  const lines = linesOf(scene).map(({ line }) => line);
  const at = (id: string | undefined, otherwise: number) => {
    const found = lines.findIndex((line) => line.id === id);
    return found < 0 ? otherwise : found;
  };
  const [from, to] = [at(selection.first, 0), at(selection.last, lines.length - 1)];
  const between = (first: number, last: number) =>
    choose({ ...selection, first: lines[first]?.id, last: lines[last]?.id });
  const options = (words: (line: SceneLine) => string) =>
    linesOf(scene).map(({ line, speech }, value) => ({
      value,
      label: `${words(line)} (${speech.speaker_name})`,
    }));
  const passage = scene.passages.find(
    ({ first, last }) => first === selection.first && last === selection.last,
  );
  const own = !passage && (selection.first ?? selection.last);
  return (
    <>
      <Select
        label="Passage"
        hint={passage?.context}
        value={passage?.id ?? (own ? "own" : "")}
        options={[
          { value: "", label: "The whole scene" },
          ...scene.passages.map(({ id, words }) => ({ value: id, label: words })),
          ...(own ? [{ value: "own", label: "The lines chosen below" }] : []),
        ]}
        onChange={(id) => {
          const chosen = scene.passages.find((one) => one.id === id);
          choose({ ...selection, first: chosen?.first, last: chosen?.last });
        }}
      />
      <Select
        label="First words"
        value={from}
        options={options((line) => line.first_words)}
        onChange={(n) => between(n, Math.max(n, to))}
      />
      <Select
        label="Last words"
        value={to}
        options={options((line) => line.last_words)}
        onChange={(n) => between(Math.min(n, from), n)}
      />
    </>
  );
}

export function PassagePicker({ selection, choose }: Choosing) {
  const scenes = useLoad("/api/play/scenes").data ?? [];
  const people = usePeople()?.people ?? [];
  return (
    <div class="picker stack tight">
      <div class="either">
        <Select
          label="Scene"
          value={selection.scene}
          options={[
            { value: undefined, label: "The whole play" },
            ...scenes.map(({ id, title }) => ({ value: id, label: title })),
          ]}
          onChange={(scene) => choose({ ...selection, scene, first: undefined, last: undefined })}
        />
        <Select
          label="Part"
          value={selection.speaker}
          options={[
            { value: undefined, label: "Everyone" },
            ...people.map(({ id, name }) => ({ value: id, label: name })),
          ]}
          onChange={(speaker) => choose({ ...selection, speaker })}
        />
      </div>
      {selection.scene && <LinePicker selection={selection} choose={choose} />}
    </div>
  );
}

export function SensitiveSwitch({ selection, choose }: Choosing) {
  return (
    <Toggle
      label="Include sensitive passages"
      hint="A few lines speak of sexual violence, or are coarse abuse or bawdy. They are left out unless this is on."
      checked={!!selection.sensitive}
      onChange={(on) => choose({ ...selection, sensitive: on || undefined })}
    />
  );
}

function KindRow(props: { title: string; done: string; tally?: Tally; heard: boolean; start: () => void }) {
  const { questions = 0, done = 0, judged = 0 } = props.tally ?? {};
  return (
    <li>
      <button type="button" class="btn" disabled={!questions} onClick={props.start}>
        {props.title}
      </button>
      <span class="small">
        {questions ? `${done} of ${questions} ${props.done}` : "None to ask"}
        {props.heard && done + judged > 0 && `; the referee has heard ${judged || "none"}`}
      </span>
    </li>
  );
}

export function PassageOverview({
  spot: { selection = {} },
  visit,
  onFound,
}: Placed & { onFound: (selection: Selection) => void }) {
  const { data: progress, error } = useLoad("/api/rehearsal/progress", { query: selection });
  const you = useLoad("/api/you").data;
  const { available: hasVoice } = useReading();
  useEffect(() => progress && onFound(selection), [progress]);
  if (isBadLink(error)) return <BadLink visit={visit} />;
  const start = (ask: Ask) => visit({ selection, ask });
  const { scene, speaker, first } = selection;
  const place = scene && `play/${scene}${speaker ? `?part=${speaker}` : ""}${first ? `#line-${first}` : ""}`;
  return (
    <>
      <PassagePicker selection={selection} choose={(selection) => visit({ selection })} />
      <Refusal error={error} />
      {!progress && !error && <Waiting>Counting the lines…</Waiting>}
      {progress && (
        <section class="deck panel">
          <h2 class="selection-title">{progress.title}</h2>
          {progress.lines ? (
            <>
              <p class="muted">
                {plural(progress.lines, "line")}, of which you have met {progress.met || "none"}.
              </p>
              <button type="button" class="btn primary big" onClick={() => start("all")}>
                Rehearse it all three ways
              </button>
              <ul class="kinds bare-list">
                {KINDS.map(({ ask, ...words }) => (
                  <KindRow
                    key={ask}
                    {...words}
                    tally={progress.tallies[ask]}
                    heard={ask === "line"}
                    start={() => start(ask)}
                  />
                ))}
              </ul>
              <div class="row">
                <a class="btn small" href={url(place || "play")}>
                  {hasVoice && scene && speaker ? "Run it with the other parts read" : "Read it first"}
                </a>
                <CopyButton class="btn small" text={addressOf({ selection })}>
                  Copy link
                </CopyButton>
              </div>
            </>
          ) : (
            <p class="muted">That part has no lines there. Choose another scene or part.</p>
          )}
        </section>
      )}
      {/* For a pupil, it is the teacher's choice. */}
      {you && !you.pupil && (
        <SensitiveSwitch selection={selection} choose={(selection) => visit({ selection })} />
      )}
    </>
  );
}
