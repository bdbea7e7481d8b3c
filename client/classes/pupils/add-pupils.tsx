// A roster is pasted or chosen, read by the server, checked by the teacher, and only then saved.
import { useState } from "preact/hooks";
import type { RosterCheck, RosterReading } from "../../api.gen";
import { api, Choice, Field, Icon, listed, plural, Refusal, useTask } from "../../kit";
import type { SectionProps } from "../section";

interface Props extends Pick<SectionProps, "at"> {
  first: boolean;
  onAdded(ids: string[]): void;
}

const linesOf = (text: string) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

const sample = ({ names, known }: RosterReading) => {
  const all = [...names, ...known];
  return `${plural(all.length, "name")}: ${all.slice(0, 3).join(" · ")}${all.length > 3 ? " …" : ""}`;
};

function Check({ check, onBack, at, first, onAdded }: Props & { check: RosterCheck; onBack(): void }) {
  const likeliest = check.question ? undefined : check.readings[0];
  const [reading, setReading] = useState(likeliest);
  const [text, setText] = useState(likeliest?.names.join("\n") ?? "");
  const { run, busy, error } = useTask();
  const names = linesOf(text);
  const twice = [...new Set(names.filter((name, place) => names.indexOf(name) !== place))];
  const choose = (chosen?: RosterReading) => {
    setReading(chosen);
    setText(chosen?.names.join("\n") ?? "");
  };
  const save = () =>
    run(async () => {
      const { pupils } = await api.post("/api/classes/{class_id}/pupils", { ...at, body: { names } });
      onAdded(pupils.map((pupil) => pupil.id));
    });
  const ways = (
    <Choice<RosterReading | undefined>
      cards
      label={check.question ?? "How to read it"}
      value={reading}
      options={check.readings.map((each) => ({ value: each, label: each.label, hint: sample(each) }))}
      onChange={choose}
    />
  );
  return (
    <>
      {check.question && ways}
      {reading && (
        <>
          <Field
            label="Check the names"
            hint="One pupil on each line. Correct any that are wrong: only these are kept."
          >
            <textarea
              dir="auto"
              rows={Math.min(12, names.length + 2)}
              spellcheck={false}
              value={text}
              onInput={(event) => setText(event.currentTarget.value)}
            />
          </Field>
          {reading.left_out.length > 0 && <p class="small muted">Left out: {reading.left_out.join(" · ")}</p>}
          {reading.known.length > 0 && (
            <p class="small muted">In the class already, so not added again: {listed(reading.known)}.</p>
          )}
          {twice.length > 0 && (
            <p class="notice small">
              More than one pupil is called {listed(twice)}. Add an initial to tell their slips apart.
            </p>
          )}
        </>
      )}
      {!check.question && check.readings.length > 1 && (
        <details>
          <summary>Read it another way</summary>
          {ways}
        </details>
      )}
      {first && (
        <p class="small muted">
          Once they are added, only these pupils and you can join or watch the class’s tables.
        </p>
      )}
      <Refusal error={error} />
      <div class="row">
        <button
          type="button"
          class="btn primary"
          disabled={names.length === 0}
          aria-busy={busy}
          onClick={save}
        >
          Add {plural(names.length, "pupil")}
        </button>
        <button type="button" class="btn" onClick={onBack}>
          Back
        </button>
      </div>
    </>
  );
}

export function AddPupils(props: Props) {
  const { at, first } = props;
  const [roster, setRoster] = useState("");
  const [check, setCheck] = useState<RosterCheck>();
  const { run, busy, error } = useTask();
  const read = (text: string) =>
    api.post("/api/classes/{class_id}/roster/check", { ...at, body: { roster: text } }).then(setCheck);
  const open = (input: HTMLInputElement) => {
    const file = input.files?.[0];
    if (!file) return;
    run(async () =>
      read((await api.post("/api/classes/{class_id}/roster/text", { ...at, body: file })).roster),
    ).finally(() => {
      // So that the same file can be chosen again once it is mended.
      input.value = "";
    });
  };
  return (
    <section class="panel stack add-pupils" aria-labelledby="add-pupils">
      <h2 id="add-pupils">{first ? "Add your pupils" : "Add more pupils"}</h2>
      {check ? (
        <Check {...props} check={check} onBack={() => setCheck(undefined)} />
      ) : (
        <>
          <Field
            label="Paste the roster"
            hint="A list, or columns from a spreadsheet. Only the names are kept, and first names will do."
          >
            <textarea
              dir="auto"
              rows={first ? 7 : 3}
              spellcheck={false}
              value={roster}
              onInput={(event) => setRoster(event.currentTarget.value)}
            />
          </Field>
          <Refusal error={error} />
          <div class="row">
            <button
              type="button"
              class="btn primary"
              aria-busy={busy}
              onClick={() => run(() => read(roster))}
            >
              Check it
            </button>
            <label class="btn roster-file">
              <Icon name="upload" />
              Choose a file
              <input
                type="file"
                class="sr-only"
                accept=".csv,.tsv,.txt,text/*"
                onChange={(event) => open(event.currentTarget)}
              />
            </label>
          </div>
        </>
      )}
    </section>
  );
}
