// Who is present, and where they sit.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { LessonPupil } from "../../api.gen";
import { Choice, cx, plural, Select, Toggle } from "../../kit";

const upTo = (last: number) => Array.from({ length: last }, (_, n) => n + 1);
export const TABLE_COUNTS = upTo(50).map((value) => ({ value, label: `${value}` }));
const SIZES = [2, 3, 4, 5, 6].map((value) => ({ value, label: `${value}` }));
const USUAL_SIZE = 4;

/** Whether the teacher has listed any pupils. The others found their own desks, and will again. */
export const hasRoster = (pupils: LessonPupil[]): boolean => pupils.some(({ desk }) => !desk);

/** A switch for each pupil. `beside` draws more for one who is present. */
export function useRollCall(pupils: LessonPupil[]) {
  const [absent, setAbsent] = useState<string[]>([]);
  const present = pupils.filter(({ id }) => !absent.includes(id));
  const list = (beside?: (pupil: LessonPupil) => ComponentChildren) => (
    <fieldset>
      <legend class="field-label">Who is here</legend>
      <ul class="bare-list roll-call">
        {pupils.map((pupil) => {
          const here = !absent.includes(pupil.id);
          return (
            <li key={pupil.id} class={cx(!here && "absent")}>
              <Toggle
                label={<bdi>{pupil.name}</bdi>}
                checked={here}
                onChange={() =>
                  setAbsent(here ? [...absent, pupil.id] : absent.filter((id) => id !== pupil.id))
                }
              />
              {here && beside?.(pupil)}
            </li>
          );
        })}
      </ul>
    </fieldset>
  );
  return { present, list };
}

interface TableChoice {
  pupil: LessonPupil;
  value: number | null;
  tables: number[];
  onChange(table: number): void;
}

export function TableSelect({ pupil, value, tables, onChange }: TableChoice) {
  return (
    <select
      aria-label={`${pupil.name}’s table`}
      value={value ?? ""}
      onChange={(event) => onChange(Number(event.currentTarget.value))}
    >
      {value === null && (
        <option value="" disabled>
          No table
        </option>
      )}
      {tables.map((table) => (
        <option key={table} value={table}>
          Table {table}
        </option>
      ))}
    </select>
  );
}

/** `seating` is the part of a new lesson's body that says who sits where. */
export function useSeating(pupils: LessonPupil[], tablesNow: number) {
  const { present, list } = useRollCall(pupils);
  const [arranged, setArranged] = useState(false);
  const [size, setSize] = useState(USUAL_SIZE);
  const [moved, setMoved] = useState<Record<string, number>>({});
  const [tables, setTables] = useState(tablesNow || 8);
  if (!hasRoster(pupils)) {
    const form = (
      <Select
        label="How many tables"
        hint="This class has no roster, so each new table has a QR code of its own to print."
        value={tables}
        options={TABLE_COUNTS}
        onChange={setTables}
      />
    );
    return { form, seating: { tables } };
  }

  // An arrangement starts from the last lesson's, and those who had no table follow in fours.
  const lastTable = Math.max(0, ...pupils.map(({ table }) => table ?? 0));
  const unseated = pupils.filter(({ table }) => table === null);
  const tableOf = (pupil: LessonPupil) =>
    moved[pupil.id] ?? pupil.table ?? lastTable + 1 + Math.floor(unseated.indexOf(pupil) / USUAL_SIZE);
  const numbers = upTo(Math.max(...pupils.map(tableOf)) + 1);
  const groups = numbers
    .map((number) => present.filter((pupil) => tableOf(pupil) === number).map(({ id }) => id))
    .filter((group) => group.length);
  const choose = (pupil: LessonPupil) => (
    <TableSelect
      pupil={pupil}
      value={tableOf(pupil)}
      tables={numbers}
      onChange={(table) => setMoved({ ...moved, [pupil.id]: table })}
    />
  );
  const form = (
    <details class="panel seating">
      <summary>
        {present.length} of {plural(pupils.length, "pupil")} present, seated{" "}
        {arranged ? "as arranged" : "at random"}
      </summary>
      <div class="stack">
        <Choice
          label="Seating"
          value={arranged}
          options={[
            { value: false, label: "At random" },
            { value: true, label: "As I arrange" },
          ]}
          hint={
            arranged &&
            `Groups of ${groups.map((group) => group.length).join(", ")}. An empty table is left out.`
          }
          onChange={setArranged}
        />
        {!arranged && (
          <Select
            label="Pupils to a table"
            hint="As near as the game and the numbers allow."
            value={size}
            options={SIZES}
            onChange={setSize}
          />
        )}
        {list(arranged ? choose : undefined)}
      </div>
    </details>
  );
  return { form, seating: arranged ? { groups } : { present: present.map(({ id }) => id), size } };
}
