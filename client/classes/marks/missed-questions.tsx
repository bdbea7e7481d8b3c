// The questions of one piece of homework that the class did not have right first time.
import type { SetHomework } from "../../api.gen";
import { Refusal, Sheet, useLoad, Waiting } from "../../kit";
import { ModelWritten } from "../../study/lines";
import type { SectionProps } from "../section";
import { Miss, REFRESH } from "./detail";
import { named } from "./homework-words";

type Props = Pick<SectionProps, "at"> & { homework: SetHomework; onClose(): void };

export function MissedQuestions({ at, homework, onClose }: Props) {
  const { data, error } = useLoad("/api/classes/{class_id}/homework/{homework_id}/missed", {
    ...at,
    path: { ...at.path, homework_id: homework.id },
    every: REFRESH,
  });
  return (
    <Sheet title="What the class missed" onClose={onClose} wide>
      <div class="stack tight">
        <b>{named(homework)}</b>
        <Refusal error={error} />
        {!data && !error && <Waiting>Going through the answers…</Waiting>}
        {data?.length === 0 && <p class="muted">Nothing missed so far.</p>}
        <ul class="missed-list bare-list">
          {data?.map((miss) => (
            <Miss key={`${miss.place.line} ${miss.words.text}`} miss={miss}>
              <span class="badge">
                Missed by {miss.missed} of {miss.asked}
              </span>
            </Miss>
          ))}
        </ul>
        {!!data?.length && <ModelWritten />}
      </div>
    </Sheet>
  );
}
