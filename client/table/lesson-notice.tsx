import { plural, url, useLoad } from "../kit";
import type { Live } from "../kit/game";
import { Banner } from "./banners";

/** A stopped table is not told when its lesson ends or another begins, so it asks. */
const REFRESH = 5000;

export function LessonNotice({ live, over }: { live: Live; over: boolean }) {
  const { seat, room_paused } = live.table;
  const { data: round } = useLoad("/api/tables/{table_id}/questions", {
    ...live.asSeat,
    when: !!seat && (over || room_paused),
    every: room_paused ? REFRESH : undefined,
  });
  if (!round) return null;
  if (!round.current && round.on_roster) {
    return (
      <Banner text="Your class is on another lesson." kind="calling">
        <a class="btn small primary" href={url("pupil")}>
          Find your table
        </a>
      </Banner>
    );
  }
  if (!round.left || !(over || round.lesson.state === "ended")) return null;
  return (
    <Banner text={`${plural(round.left, "question")} on the play, to finish the lesson.`} kind="calling">
      <a class="btn small primary" href={url(`t/${live.id}/questions?seat=${seat}`)}>
        Answer
      </a>
    </Banner>
  );
}
