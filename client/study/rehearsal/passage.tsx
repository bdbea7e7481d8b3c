// Choosing any passage or part to rehearse, and seeing how far one has got with it.
import type { Tally } from "../../api.gen";
import { CopyButton, plural, Refusal, Select, url, useLoad, Waiting } from "../../kit";
import { usePeople } from "../lines";
import { linesOf } from "../reader/lines";
import { type Ask, addressOf, type Placed, type Selection } from "./address";

type Choosing = { selection: Selection; choose: (selection: Selection) => void };

const KINDS = [
  { ask: "meaning", title: "What does it mean?", done: "understood" },
  { ask: "next", title: "What comes next?", done: "right" },
  { ask: "line", title: "Say it", done: "by heart" },
] as const;

const opening = (text: string) => (text.length > 44 ? `${text.slice(0, 42).trimEnd()}…` : text);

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
  const options = lines.map((line, value) => ({ value, label: `${line.number}. ${opening(line.text)}` }));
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
          ...scene.passages.map(({ id, first }) => ({ value: id, label: options[at(first, 0)]?.label })),
          ...(own ? [{ value: "own", label: "The lines chosen below" }] : []),
        ]}
        onChange={(id) => {
          const chosen = scene.passages.find((one) => one.id === id);
          choose({ ...selection, first: chosen?.first, last: chosen?.last });
        }}
      />
      <div class="either">
        <Select
          label="From line"
          value={from}
          options={options}
          onChange={(n) => between(n, Math.max(n, to))}
        />
        <Select
          label="To line"
          value={to}
          options={options}
          onChange={(n) => between(Math.min(n, from), n)}
        />
      </div>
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
          onChange={(scene) => choose({ scene, speaker: selection.speaker })}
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

export function PassageOverview({ spot: { selection = {} }, visit }: Placed) {
  const { data: progress, error } = useLoad("/api/rehearsal/progress", { query: selection });
  const start = (ask: Ask) => visit({ selection, ask });
  const place =
    selection.scene && `play/${selection.scene}${selection.first ? `#line-${selection.first}` : ""}`;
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
                  Read it first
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
    </>
  );
}
