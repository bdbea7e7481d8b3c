import { useEffect, useRef, useState } from "preact/hooks";
import type { NewLesson as Asked, LessonView } from "../../api.gen";
import { api, Field, factsOf, Icon, Refusal, url, useLoad, useTask } from "../../kit";
import { NameInput } from "../../table/name-input";
import type { SectionProps } from "../section";
import { usePlanForm } from "./plan-form";
import { useSeating } from "./seating";

interface Props extends SectionProps {
  lesson: LessonView;
  onBegun(lesson: LessonView): void;
  /** Absent where there is no lesson to go back to. */
  onBack?(): void;
}

export function NewLesson({ lesson, view, at, onBegun, onBack }: Props) {
  const ready = useLoad("/api/lessons/ready").data ?? [];
  const { form: seatingForm, seating } = useSeating(lesson.pupils, view.tables.length);
  const { gameChoice, options, plan } = usePlanForm(lesson.last_act);
  const [title, setTitle] = useState("");
  const [own, setOwn] = useState(false);
  const { run, busy, error } = useTask();
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => onBack && heading.current?.focus(), []);
  const begin = (body: Asked, isOwn: boolean) => {
    setOwn(isOwn);
    run(async () =>
      onBegun(await api.post("/api/classes/{class_id}/lessons", { ...at, body: { ...body, ...seating } })),
    );
  };
  return (
    <div class="stack new-lesson">
      <div class="row spread">
        <h2 ref={heading} tabIndex={-1}>
          {lesson.lessons ? "A new lesson" : "The first lesson"}
        </h2>
        {onBack && (
          <button type="button" class="btn" onClick={onBack}>
            <Icon name="back" />
            Back to the tables
          </button>
        )}
      </div>
      {onBack && lesson.state === "playing" && (
        <p class="muted">Starting it pauses lesson {lesson.number}, which you can resume.</p>
      )}
      {seatingForm}
      <div class="ready-lessons">
        {ready.map(({ id, title, summary, game }) => (
          <section key={id} class="panel stack tight" aria-labelledby={`ready-${id}`}>
            <h3 id={`ready-${id}`}>{title}</h3>
            <p class="caps">{factsOf(game).title}, 50 minutes</p>
            <p>
              {summary}{" "}
              <a
                href={url(`manual/lessons#${title.toLowerCase().replace(/ /g, "-")}`)}
                target="_blank"
                rel="noopener"
                aria-label={`The plan of ${title}`}
              >
                The plan
              </a>
            </p>
            <button
              type="button"
              class="btn primary"
              aria-label={`Start ${title}`}
              aria-busy={busy && !own}
              onClick={() => begin({ ready: id }, false)}
            >
              Start
            </button>
          </section>
        ))}
      </div>
      {!own && <Refusal error={error} />}
      <details class="panel">
        <summary>A lesson of your own</summary>
        <div class="stack narrow">
          <Field label="The lesson’s name" hint="Optional. Pupils see it.">
            <NameInput value={title} onChange={setTitle} />
          </Field>
          {gameChoice}
          {options}
          {own && <Refusal error={error} />}
          <button
            type="button"
            class="btn primary big"
            disabled={!plan}
            onClick={() => begin({ ...plan, title: title.trim() || null }, true)}
          >
            {busy && own ? "Laying the tables…" : "Start the lesson"}
          </button>
        </div>
      </details>
    </div>
  );
}
