import { lessonName } from "../classes/lessons/words";
import { OFTEN } from "../classes/section";
import { factsOf, listed, plural, url, useLoad } from "../kit";

/** The class's lesson, and the way to this pupil's table. */
export function YourLesson() {
  const lesson = useLoad("/api/pupil/lesson", { every: OFTEN }).data;
  if (!lesson) return null;
  const { table, questions, state } = lesson;
  return (
    <section class="panel stack tight" aria-labelledby="your-lesson">
      <h2 id="your-lesson">{table ? "Your table" : "Your lesson"}</h2>
      {lesson.number > 0 && (
        <p>
          <bdi>{lessonName(lesson)}</bdi> · {factsOf(lesson.game).title}
          {state !== "playing" && <span class="badge"> {state}</span>}
        </p>
      )}
      {table ? (
        <>
          <p class="muted">{listed(table.names)}</p>
          {questions > 0 && (
            <a class="btn primary big" href={url(`t/${table.id}/questions`)}>
              Answer {plural(questions, "question")}
            </a>
          )}
          <a
            class={state === "playing" && !questions ? "btn primary big" : "btn"}
            href={url(`t/${table.id}`)}
          >
            Go to table {table.number}
          </a>
        </>
      ) : (
        <p class="muted">Your table will appear here when your teacher gives you a seat.</p>
      )}
    </section>
  );
}
