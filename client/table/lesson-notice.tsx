// At a class's table: the way to the lesson's questions, and to the next lesson.
import { useEffect, useState } from "preact/hooks";
import type { QuestionRound } from "../api.gen";
import { api, plural, url } from "../kit";
import type { Live } from "../kit/game";
import { Banner } from "./banners";

/** A stopped table is not told when its lesson ends or another begins, so it asks. */
const REFRESH = 5000;

export function LessonNotice({ live, over }: { live: Live; over: boolean }) {
  const { seat, room_paused } = live.table;
  const [round, setRound] = useState<QuestionRound>();
  useEffect(() => {
    setRound(undefined);
    if (!seat || !(over || room_paused)) return;
    const stop = new AbortController();
    const look = () =>
      api<QuestionRound>(live.path("questions"), undefined, { signal: stop.signal }).then(setRound, () => {});
    look();
    const timer = room_paused ? setInterval(() => document.hidden || look(), REFRESH) : undefined;
    return () => {
      stop.abort();
      clearInterval(timer);
    };
  }, [live.id, seat, over, room_paused]);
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
