import { useEffect, useRef, useState } from "preact/hooks";
import type { Exercise, NextQuestion } from "../../api.gen";
import { api, IconButton, TextButton, useTask } from "../../kit";
import type { Ask, Placed } from "./address";
import { BadLink, isBadLink } from "./bad-link";
import { Dealing, DrillEnd } from "./drill-frame";
import { ExerciseCard } from "./exercise";
import { QuestionCard } from "./question";
import { type Graded, LastGrade } from "./undo";

function counted({ progress: { tallies }, round }: NextQuestion, ask: Ask) {
  const asked = Object.entries(tallies).flatMap(([kind, tally]) =>
    ask === "all" || ask === kind ? tally : [],
  );
  const sum = (field: "questions" | "done") => asked.reduce((total, tally) => total + tally[field], 0);
  return { questions: sum("questions"), done: round ? sum("questions") - round.left : sum("done") };
}

function Finished({ any, again, leave }: { any: boolean; again: () => void; leave: () => void }) {
  return (
    <DrillEnd
      title={any ? "Bravely done" : "Nothing to ask"}
      lede={any ? "You have now answered all of it rightly." : "These lines have no question of that kind."}
    >
      <button type="button" class="btn primary" onClick={leave}>
        Done
      </button>
      {any && (
        <button type="button" class="btn" onClick={again}>
          Go round again
        </button>
      )}
    </DrillEnd>
  );
}

export function PassageDrill({ spot: { selection, ask = "all" }, visit }: Placed) {
  const [next, setNext] = useState<NextQuestion>();
  const [graded, setGraded] = useState<Graded>();
  const run = useRef({ since: undefined as string | undefined, missed: new Set<string>(), dealt: 0 }).current;
  const task = useTask();
  const deal = (last?: Graded, ahead = false) =>
    task.run(async () => {
      const round = ahead ? { ahead } : { since: run.since, missed: [...run.missed] };
      const query = { ...selection, kind: ask === "all" ? undefined : ask, ...round };
      const dealt = await api.get("/api/rehearsal/question", { query });
      run.since = dealt.round?.since;
      run.dealt++;
      setNext(dealt);
      setGraded(last);
    });
  useEffect(() => void deal(), []);

  const again = (exercise: Exercise) => {
    run.dealt++;
    setNext(next && { ...next, exercise, question: null });
    setGraded(undefined);
  };
  const leave = () => visit({ selection });
  const answered = (answer?: { right: boolean }) => {
    const card = `${next?.question?.kind}-${next?.question?.line}`;
    if (run.since && answer?.right === false) run.missed.add(card);
    else run.missed.delete(card);
    deal();
  };
  const count = next && counted(next, ask);
  return (
    <div class="rehearsal drill narrow stack">
      <header>
        <IconButton icon="back" label="Back to the passage" onClick={leave} />
        <h1 class="selection-title">{next?.progress.title ?? "Rehearse"}</h1>
        {count && (
          <span class="small muted">
            {count.done} of {count.questions}
          </span>
        )}
        <TextButton />
        <progress aria-label="Questions done" value={count?.done ?? 0} max={count?.questions || 1} />
      </header>
      {isBadLink(task.error) ? (
        <BadLink visit={visit} />
      ) : (
        <Dealing error={task.error} waiting={!next} retry={() => deal()} />
      )}
      {next?.exercise && (
        <ExerciseCard key={run.dealt} exercise={next.exercise} add onDone={deal} onUndone={again} />
      )}
      {next?.question && <QuestionCard key={run.dealt} question={next.question} onDone={answered} />}
      {next && !next.exercise && !next.question && (
        <Finished any={!!count?.questions} again={() => deal(undefined, true)} leave={leave} />
      )}
      <LastGrade graded={graded} onUndone={again} />
    </div>
  );
}
