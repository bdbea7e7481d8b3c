// A pupil does one piece of homework. Each question comes back until an answer to it has counted.
import { useEffect, useRef, useState } from "preact/hooks";
import type { HomeworkQuestion, OwnHomework } from "../api.gen";
import { named } from "../classes/marks/homework-words";
import {
  api,
  Fleuron,
  Icon,
  mount,
  pageData,
  plural,
  Refusal,
  TextButton,
  url,
  useLoad,
  useTask,
  Waiting,
} from "../kit";
import { HideWhileReciting } from "../study/lines";
import { queryOf } from "../study/rehearsal/address";
import { ExerciseCard } from "../study/rehearsal/exercise";
import { QuestionCard } from "../study/rehearsal/question";
import "../study/rehearsal/rehearsal.css";
import "../study/rehearsal/questions.css";

const { id } = pageData<{ id: string }>();
const path = { homework_id: Number(id) };
const query = { class: new URLSearchParams(location.search).get("class") ?? undefined };
const HOW = {
  learn:
    "The words fade at each try. Your mark is the lines that you say first time from the cue alone, with no help.",
  understand: "Your mark is what you get right first time. A question that you miss comes back.",
};

function Pause({ seconds, onOver }: { seconds: number; onOver(): void }) {
  const [left, setLeft] = useState(Math.ceil(seconds));
  useEffect(() => {
    const end = Date.now() + seconds * 1000;
    const timer = setInterval(() => {
      if (Date.now() < end) return setLeft(Math.ceil((end - Date.now()) / 1000));
      clearInterval(timer);
      onOver();
    }, 1000);
    return () => clearInterval(timer);
  }, []);
  return (
    <section class="rest framed title-block">
      <Fleuron />
      <h2>Nearly there</h2>
      <p class="lede" role="status">
        You have only just seen the answer, so it would not count yet. Hold it in your head.
      </p>
      <p role="timer">It comes back in {plural(left, "second")}.</p>
    </section>
  );
}

function Finished({ homework }: { homework: OwnHomework }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  return (
    <section class="rest framed title-block">
      <Fleuron />
      <h2 ref={heading} tabIndex={-1}>
        Bravely done
      </h2>
      <p class="lede">
        It is finished, and your teacher can see that. You had {homework.first_time} of {homework.questions}{" "}
        right first time, so your mark is {homework.mark}%.
      </p>
      <a class="btn primary" href={url("pupil")}>
        Back to your page
      </a>
    </section>
  );
}

function Homework() {
  const [next, setNext] = useState<HomeworkQuestion & { round: number }>();
  const task = useTask();
  const pupil = useLoad("/api/pupil").data;
  const deal = () =>
    task.run(async () => {
      const dealt = await api.get("/api/pupil/homework/{homework_id}/question", { path, query });
      setNext((last) => ({ ...dealt, round: (last?.round ?? 0) + 1 }));
    });
  useEffect(() => void deal(), []);
  useEffect(() => {
    if (task.error?.status === 401) location.replace(url(`join?${queryOf({ homework: id, ...query })}`));
  }, [task.error]);
  const homework = next?.homework;
  return (
    <div class="rehearsal drill narrow stack">
      <header>
        <a class="btn quiet icon" aria-label="Back to your page" href={url("pupil")}>
          <Icon name="back" />
        </a>
        <h1 class="selection-title">{homework ? named(homework) : "Homework"}</h1>
        {homework && (
          <span class="small muted">
            {homework.done} of {homework.questions}
          </span>
        )}
        <TextButton />
        <progress aria-label="Counted so far" value={homework?.done ?? 0} max={homework?.questions ?? 1} />
      </header>
      <Refusal error={task.error} />
      {task.error && task.error.status !== 404 && (
        <button type="button" class="btn" onClick={deal}>
          Try again
        </button>
      )}
      {!next && !task.error && <Waiting>Finding your place…</Waiting>}
      {next?.exercise && (
        <ExerciseCard key={next.round} exercise={next.exercise} add marked onDone={deal} onUndone={deal} />
      )}
      {next?.question && <QuestionCard key={next.round} question={next.question} onDone={deal} />}
      {!!next?.wait && <Pause key={next.round} seconds={next.wait} onOver={deal} />}
      {homework &&
        (homework.done === homework.questions ? (
          <Finished homework={homework} />
        ) : (
          <p class="last-outcome small muted">{HOW[homework.aim]}</p>
        ))}
      {pupil && (
        <p class="last-outcome small muted">
          You are signed in as{" "}
          <a href={url("pupil")}>
            <bdi>{pupil.name}</bdi>
          </a>
          .
        </p>
      )}
    </div>
  );
}

addEventListener("pageshow", (event) => event.persisted && location.reload());
mount(
  <HideWhileReciting>
    <Homework />
  </HideWhileReciting>,
);
