import { useEffect, useRef, useState } from "preact/hooks";
import type { Exercise, NextExercise } from "../../api.gen";
import { api, capitalised, cx, IconButton, plural, TextButton, url, useTask } from "../../kit";
import type { Placed } from "./address";
import { Dealing, DrillEnd } from "./drill-frame";
import { ExerciseCard } from "./exercise";
import { type Graded, LastGrade } from "./undo";
import { inTime } from "./words";

function Rest({ next, onward, leave }: { next: NextExercise; onward: () => void; leave: () => void }) {
  return (
    <DrillEnd
      title={next.cards ? "Our revels now are ended" : "Nothing to rehearse yet"}
      lede={
        next.due_in === null
          ? "Choose a character, and start with a dozen good lines."
          : `You have ${plural(next.cards, "line")} by heart. The next comes back ${inTime(next.due_in)}.`
      }
    >
      <button type="button" class="btn primary" onClick={leave}>
        {next.cards ? "Done" : "Choose lines"}
      </button>
      {next.cards > 0 && (
        <>
          <button type="button" class="btn" onClick={onward}>
            Keep going
          </button>
          <a class="btn" href={url()}>
            Try them in a game
          </a>
        </>
      )}
    </DrillEnd>
  );
}

export function Drill({ spot: { part, drill }, visit }: Placed) {
  const [next, setNext] = useState<NextExercise>();
  const [graded, setGraded] = useState<Graded>();
  const run = useRef({ ahead: false, seen: new Set<string>(), steps: 1, dealt: 0 }).current;
  const task = useTask();
  const deal = (last?: Graded) =>
    task.run(async () => {
      const query = { ahead: run.ahead, character: part, kind: drill === "all" ? undefined : drill };
      const dealt = await api.get("/api/rehearsal/next", { query });
      // Going on takes each line once more.
      if (run.ahead && dealt.exercise) run.ahead = run.seen.add(dealt.exercise.id).size < dealt.cards;
      run.steps = Math.max(run.steps, dealt.steps);
      run.dealt++;
      setNext(dealt);
      setGraded(last);
    });
  useEffect(() => void deal(), []);

  const again = (exercise: Exercise) => {
    run.dealt++;
    setNext(next && { ...next, exercise });
    setGraded(undefined);
  };
  const leave = () => visit({ part });
  const onward = () => {
    run.ahead = true;
    run.seen.clear();
    deal();
  };
  const title = part
    ? `${capitalised(part)}’s ${drill === "sequel" ? "answers" : "lines"}`
    : "All your lines";
  return (
    <div class={cx("rehearsal drill narrow stack", part && `part-${part}`)}>
      <header>
        <IconButton icon="back" label="Back to your lines" onClick={leave} />
        <h1>{title}</h1>
        {next && <span class="small muted">{next.due ? `${next.due} to go` : "None due"}</span>}
        <TextButton />
        <progress aria-label="This rehearsal" value={next ? run.steps - next.steps : 0} max={run.steps} />
      </header>
      <Dealing error={task.error} waiting={!next} retry={() => deal()} />
      {next?.exercise && (
        <ExerciseCard key={run.dealt} exercise={next.exercise} onDone={deal} onUndone={again} />
      )}
      {next && !next.exercise && <Rest {...{ next, onward, leave }} />}
      <LastGrade graded={graded} onUndone={again} />
    </div>
  );
}
