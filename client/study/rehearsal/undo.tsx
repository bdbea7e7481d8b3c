import type { AttemptResult, Exercise } from "../../api.gen";
import { announce, api, Icon, Refusal, useTask } from "../../kit";

/** What became of the last line, in words, and the grade that it was given. */
export interface Graded {
  news: string;
  result: AttemptResult;
}

export function UndoGrade({
  result,
  onUndone,
}: {
  result: AttemptResult;
  onUndone: (again: Exercise) => void;
}) {
  const task = useTask();
  const body = result.undo;
  if (!body) return null;
  const undo = async () => {
    onUndone(
      await api.post("/api/rehearsal/cards/{card}/undo", {
        path: { card: result.card.id },
        body,
      }),
    );
    announce("The grade is undone.");
  };
  return (
    <>
      <button type="button" class="btn quiet small" onClick={() => task.run(undo)}>
        <Icon name="undo" />
        Undo the grade
      </button>
      <Refusal error={task.error} />
    </>
  );
}

export function LastGrade({ graded, onUndone }: { graded?: Graded; onUndone: (again: Exercise) => void }) {
  return (
    <div class="last-outcome">
      <p class="small direction" role="status">
        {graded?.news}
      </p>
      {graded && <UndoGrade key={graded.news} result={graded.result} onUndone={onUndone} />}
    </div>
  );
}
