// A pupil's own homework and progress.
import type { OwnHomework } from "../api.gen";
import { CountList, Detail, REFRESH } from "../classes/marks/detail";
import { dueOn, isFinished, Mark, named } from "../classes/marks/homework-words";
import { plural, Refusal, url, useLoad } from "../kit";

function HomeworkList({ homework }: { homework: OwnHomework[] }) {
  return (
    <ul class="homework-list bare-list">
      {homework.map((each) => (
        <li key={each.id}>
          <div>
            <b id={`homework-${each.id}`}>{named(each)}</b>
            <p class="small muted">
              {each.done} of {each.questions}, {dueOn(each)}
            </p>
            <Mark {...each} />
          </div>
          {!isFinished(each) && (
            <a class="btn primary" href={url(`homework/${each.id}`)} aria-describedby={`homework-${each.id}`}>
              {each.done || each.status === "begun" ? "Go on" : "Start"}
            </a>
          )}
        </li>
      ))}
    </ul>
  );
}

export function OwnMarks() {
  const { data, error } = useLoad("/api/pupil/marks", { every: REFRESH });
  if (!data) return <Refusal error={error} />;
  const toDo = data.homework.filter((each) => !isFinished(each));
  const finished = data.homework.filter(isFinished).reverse();
  return (
    <>
      <section class="panel stack tight">
        <h2>Your homework</h2>
        {toDo.length ? <HomeworkList homework={toDo} /> : <p class="muted">Nothing to do.</p>}
        {finished.length > 0 && (
          <details>
            <summary>{plural(finished.length, "piece")} finished</summary>
            <HomeworkList homework={finished} />
          </details>
        )}
      </section>
      <section class="panel stack tight">
        <h2>Your progress</h2>
        <p class="small muted">Only you and your teacher see this.</p>
        <CountList counts={data.counts} cards />
        {Object.values(data.counts).some(Boolean) && <Detail cards />}
      </section>
    </>
  );
}
