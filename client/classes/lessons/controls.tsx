// Running the lesson that a class is on, and going back to an earlier one.
import { useState } from "preact/hooks";
import type { ChangeLesson, LessonView, ListedLesson, ResumeLesson, SeatPupil } from "../../api.gen";
import { api, Confirm, factsOf, Icon, plural, toast, url } from "../../kit";
import type { SectionProps } from "../section";
import { hasRoster, TableSelect, useRollCall } from "./seating";
import { dayOf, lessonName } from "./words";

export interface LessonProps extends SectionProps {
  lesson: LessonView;
  /** Rejects with the refusal. */
  run(action: ChangeLesson | ResumeLesson | SeatPupil): Promise<void>;
}

const projectorUrl = ({ id }: SectionProps, number?: number) =>
  url(`class/${id}/projector${number ? `?lesson=${number}` : ""}`);

function Resume({ wanted, lesson, run, onClose }: LessonProps & { wanted: ListedLesson; onClose(): void }) {
  const { present, list } = useRollCall(lesson.pupils);
  const rostered = hasRoster(lesson.pupils);
  const resume = () =>
    run({ do: "resume", lesson: wanted.number, present: rostered ? present.map(({ id }) => id) : null });
  return (
    <Confirm title={`Resume lesson ${wanted.number}?`} button="Resume" onConfirm={resume} onClose={onClose}>
      <p>
        Every game goes on from where it stopped.
        {rostered && " An absent pupil’s seat is kept for them, and a pupil with no seat is given one."}
      </p>
      {rostered && list()}
    </Confirm>
  );
}

export function LessonControls(props: LessonProps & { onNew(): void }) {
  const { lesson, view, run, onNew } = props;
  const [asking, ask] = useState<"resume" | "end">();
  const playing = lesson.state === "playing";
  const waiting = view.tables.some(
    ({ game }) => game && !game.started && game.seats.some(({ name }) => name),
  );
  return (
    <>
      {playing && waiting && (
        <button type="button" class="btn primary" onClick={() => run({ do: "start" }).catch(toast)}>
          <Icon name="play" />
          Start every table
        </button>
      )}
      {playing ? (
        <button type="button" class="btn" onClick={() => run({ do: "pause" }).catch(toast)}>
          <Icon name="pause" />
          Pause the lesson
        </button>
      ) : (
        <button
          type="button"
          class={lesson.state === "paused" ? "btn primary" : "btn"}
          onClick={() => ask("resume")}
        >
          <Icon name="play" />
          Resume the lesson
        </button>
      )}
      {lesson.state !== "ended" && (
        <button type="button" class="btn" onClick={() => ask("end")}>
          <Icon name="check" />
          End the lesson
        </button>
      )}
      <a class="btn" href={projectorUrl(props)} target="_blank" rel="noopener">
        <Icon name="crown" />
        Projector
      </a>
      <button type="button" class={lesson.state === "ended" ? "btn primary" : "btn"} onClick={onNew}>
        <Icon name="plus" />
        New lesson
      </button>
      {asking === "resume" && <Resume {...props} wanted={lesson} onClose={() => ask(undefined)} />}
      {asking === "end" && (
        <Confirm
          title="End the lesson?"
          button="End it"
          onConfirm={() => run({ do: "end" })}
          onClose={() => ask(undefined)}
        >
          <p>
            Every table stops, and whoever has met fewer than {lesson.least_lines} lines gets questions to
            make up the rest. Nothing is lost: you can still resume the lesson.
          </p>
        </Confirm>
      )}
    </>
  );
}

/** Each pupil's table, which can be changed, and the lines that they have met. */
export function LessonPupils({ lesson, view, run }: LessonProps) {
  const { pupils, least_lines } = lesson;
  if (!pupils.length) return null;
  const seated = pupils.filter(({ table, away }) => table !== null && !away);
  const enough = seated.filter(({ met }) => met >= least_lines);
  const tables = view.tables.map(({ number }) => number);
  const seat = (pupil: string, table?: number) => run({ do: "seat", pupil, table }).catch(toast);
  return (
    <details class="panel seating">
      <summary>
        {seated.length} of {plural(pupils.length, "pupil")} seated; {enough.length} with {least_lines} lines
        met
      </summary>
      <p class="field-hint">A game’s lines are counted when it ends, or when you pause or end the lesson.</p>
      <ul class="bare-list roll-call">
        {pupils.map((pupil) => (
          <li key={pupil.id}>
            <span>
              <bdi>{pupil.name}</bdi>
              <span class="field-hint">
                {pupil.away && "away · "}
                {plural(pupil.met, "line")} met
              </span>
            </span>
            {pupil.table === null ? (
              <button
                type="button"
                class="btn small"
                aria-label={`Seat ${pupil.name}`}
                onClick={() => seat(pupil.id)}
              >
                Give a seat
              </button>
            ) : (
              <TableSelect
                pupil={pupil}
                value={pupil.table}
                tables={tables}
                onChange={(table) => seat(pupil.id, table)}
              />
            )}
          </li>
        ))}
      </ul>
    </details>
  );
}

export function OtherLessons(props: LessonProps) {
  const { lesson, at } = props;
  const [loaded, setLoaded] = useState<ListedLesson[]>([]);
  const [wanted, want] = useState<ListedLesson>();
  if (lesson.lessons < 2) return null;
  const oldest = loaded.at(-1)?.number;
  const load = (before?: number) =>
    api
      .get("/api/classes/{class_id}/lessons", { ...at, query: { before } })
      .then((more) => setLoaded(before ? [...loaded, ...more] : more), toast);
  return (
    <details class="panel" onToggle={(event) => event.currentTarget.open && load()}>
      <summary>Other lessons</summary>
      <ul class="bare-list other-lessons">
        {loaded
          .filter(({ number }) => number !== lesson.number)
          .map((each) => (
            <li key={each.number}>
              <span>
                <bdi>{lessonName(each)}</bdi>
                <span class="field-hint">
                  {[factsOf(each.game).title, each.began && dayOf(each.began), each.state]
                    .filter(Boolean)
                    .join(" · ")}
                </span>
              </span>
              <a
                class="btn small"
                href={projectorUrl(props, each.number)}
                target="_blank"
                rel="noopener"
                aria-label={`Results of lesson ${each.number}`}
              >
                Results
              </a>
              <button
                type="button"
                class="btn small"
                aria-label={`Resume lesson ${each.number}`}
                onClick={() => want(each)}
              >
                Resume
              </button>
            </li>
          ))}
      </ul>
      {oldest !== undefined && oldest > 1 && (
        <button type="button" class="btn quiet" onClick={() => load(oldest)}>
          Earlier lessons
        </button>
      )}
      {wanted && <Resume {...props} wanted={wanted} onClose={() => want(undefined)} />}
    </details>
  );
}
