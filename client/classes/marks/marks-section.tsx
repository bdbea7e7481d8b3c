// The teacher's table of marks. A pupil's name opens what they have done and missed.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { MarksTable, PupilRow } from "../../api.gen";
import { api, download, Empty, Icon, Refusal, Sheet, Toggle, toast, useLoad, Waiting } from "../../kit";
import type { SectionProps } from "../section";
import { CountList, Detail, neverMissed, REFRESH } from "./detail";
import { dueOn, Mark, named } from "./homework-words";

interface Column {
  id: string;
  title: ComponentChildren;
  /** What it is sorted by. */
  value: (pupil: PupilRow) => number;
  cell?: (pupil: PupilRow) => ComponentChildren;
}

const outOf = (part: number, whole: number) => (
  <>
    {part}
    <span class="muted"> of {whole}</span>
  </>
);

const COUNTS: Column[] = [
  { id: "met", title: "Lines met", value: ({ counts }) => counts.lines_met },
  { id: "answered", title: "Lines answered", value: ({ counts }) => counts.lines_answered },
  {
    id: "meanings",
    title: "Meanings never missed",
    value: ({ counts }) => neverMissed(counts),
    cell: ({ counts }) => (counts.meanings_asked ? outOf(neverMissed(counts), counts.meanings_asked) : 0),
  },
  { id: "missed", title: "Missed", value: ({ counts }) => counts.lines_missed + counts.meanings_missed },
];

const CARDS: Column[] = [
  { id: "games", title: "Games", value: ({ counts }) => counts.games },
  {
    id: "score",
    title: "Mean score",
    value: ({ counts }) => counts.mean_score ?? -1,
    cell: ({ counts }) => counts.mean_score ?? "–",
  },
];

function homeworkColumns({ homework, homework_set }: MarksTable): Column[] {
  const columns = homework.map(
    (each, at): Column => ({
      id: `homework-${each.id}`,
      title: (
        <span class="homework-heading">
          {named(each)} <span class="muted">{dueOn(each)}</span>
        </span>
      ),
      value: (pupil) => pupil.homework[at]?.mark ?? Number.MAX_VALUE,
      cell: ({ homework: { [at]: mark } }) => mark && <Mark {...mark} />,
    }),
  );
  const total: Column = {
    id: "finished",
    title: "Homework done",
    value: (pupil) => pupil.finished,
    cell: (pupil) => outOf(pupil.finished, pupil.set),
  };
  return homework_set > 1 ? [...columns, total] : columns;
}

function PupilSheet(props: SectionProps & { pupil: PupilRow; cards: boolean; onClose(): void }) {
  const { pupil, cards, onClose } = props;
  const at = { ...props.at, path: { ...props.at.path, pupil_id: pupil.id } };
  const { data, error } = useLoad("/api/classes/{class_id}/marks/pupils/{pupil_id}", {
    ...at,
    every: REFRESH,
  });
  return (
    <Sheet title={pupil.name} onClose={onClose} wide>
      <div class="stack tight">
        <CountList counts={pupil.counts} cards={cards} />
        <Refusal error={error} />
        {!!data?.homework.length && <h3 class="marks-heading">Homework</h3>}
        <ul class="homework-list bare-list">
          {[...(data?.homework ?? [])].reverse().map((each) => (
            <li key={each.id}>
              <div>
                <b>{named(each)}</b>
                <p class="small muted">
                  {each.first_time} of {each.questions} right first time, {each.done} in the end;{" "}
                  {dueOn(each)}
                </p>
              </div>
              <Mark {...each} />
            </li>
          ))}
        </ul>
        <Detail at={at} cards={cards} />
      </div>
    </Sheet>
  );
}

export function MarksSection(props: SectionProps) {
  const { at, view } = props;
  const [whole, setWhole] = useState(false);
  const { data, error } = useLoad("/api/classes/{class_id}/marks/table", {
    ...at,
    query: { whole },
    every: REFRESH,
  });
  const [cards, setCards] = useState(false);
  const [sort, setSort] = useState<{ by: string; rising: boolean }>();
  const [opened, open] = useState<string>();
  if (!data) return error ? <Refusal error={error} /> : <Waiting>Opening the mark book…</Waiting>;
  if (!data.pupils.length) {
    return (
      <Empty title="No marks yet">
        <p>Marks are kept for pupils who are on the roster. Add them under Pupils.</p>
      </Empty>
    );
  }

  // Where a comma is the decimal point, Excel expects semicolons between the cells.
  const delimiter = (1.5).toLocaleString().includes(",") ? "semicolon" : "comma";
  const save = () =>
    api
      .get("/api/classes/{class_id}/marks", { ...at, query: { delimiter } })
      .then((file) => download(`${view.title} marks.csv`, file, "text/csv"), toast);
  const columns = [...homeworkColumns(data), ...COUNTS, ...(cards ? CARDS : [])];
  const sorted = columns.find((column) => column.id === sort?.by);
  const pupils = [...data.pupils];
  if (sorted) pupils.sort((a, b) => (sorted.value(a) - sorted.value(b)) * (sort?.rising ? 1 : -1));
  const pupil = pupils.find((each) => each.id === opened);
  return (
    <div class="stack tight">
      <div class="row spread">
        <h2>Marks</h2>
        <button type="button" class="btn no-print" onClick={save}>
          <Icon name="download" />
          Download for Excel
        </button>
      </div>
      <p class="small muted no-print">
        A mark is the share of the questions that were right first time. Choose a name to see what that pupil
        missed, or a heading to sort. <span class="marks-wider">Slide the table sideways for the rest.</span>
      </p>
      <Refusal error={error} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <section class="marks-scroll" aria-label="Table of marks" tabIndex={0}>
        <table class="marks-table">
          <thead>
            <tr>
              <th scope="col">
                <button type="button" data-repeat onClick={() => setSort(undefined)}>
                  Pupil
                </button>
              </th>
              {columns.map((column) => (
                <th
                  key={column.id}
                  scope="col"
                  aria-sort={column === sorted ? (sort?.rising ? "ascending" : "descending") : undefined}
                >
                  <button
                    type="button"
                    data-repeat
                    onClick={() => setSort({ by: column.id, rising: !(column === sorted && sort?.rising) })}
                  >
                    {column.title}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {pupils.map((each) => (
              <tr key={each.id}>
                <th scope="row">
                  <button type="button" aria-haspopup="dialog" onClick={() => open(each.id)}>
                    <bdi>{each.name}</bdi>
                  </button>
                  {each.removed && <span class="badge">Removed</span>}
                </th>
                {columns.map(({ id, value, cell = value }) => (
                  <td key={id}>{cell(each)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      {(whole || data.homework_set > data.homework.length) && (
        <Toggle label="Show every piece of homework" checked={whole} onChange={setWhole} />
      )}
      <Toggle label="Show card scores" checked={cards} onChange={setCards} />
      {pupil && <PupilSheet {...props} pupil={pupil} cards={cards} onClose={() => open(undefined)} />}
    </div>
  );
}
