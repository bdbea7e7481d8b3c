// A shared screen's clock for the evening. It only advises, so it is kept in that screen's browser.
import { useEffect, useState } from "preact/hooks";
import { cx, Icon, IconButton, useStored } from "../../kit";
import { useScreen } from "./context";
import { numeral } from "./names";

const MINUTE = 60_000;
const LENGTHS = [30, 45, 60, 90, 120, 180];
/** The crown and the epilogues, as a part of one act. */
const ENDING = 0.3;

interface Evening {
  ends: number;
  /** 0 while heroes are being made, which takes an act's share. */
  act: number;
  actEnds: number;
}

/** Shares what is left of the evening evenly among the acts to come. */
function plan(ends: number, act: number): Evening {
  const now = Date.now();
  return { ends, act, actEnds: now + Math.max(0, ends - now) / (6 - act + ENDING) };
}

export function Timekeeper() {
  const { view, live, paused } = useScreen();
  const [evening, keep] = useStored<Evening | undefined>(`${live?.id}:evening`, undefined);
  const [, tick] = useState(0);
  const act = view.phase === "casting" ? 0 : view.act;
  useEffect(() => {
    const timer = setInterval(() => tick(Date.now()), MINUTE / 6);
    return () => clearInterval(timer);
  }, []);
  useEffect(() => {
    if (evening && evening.act !== act) keep(plan(evening.ends, act));
  }, [act, evening?.act]);
  // Nobody is hurried while the X-card is up.
  if (view.curtain || paused) return null;
  if (!evening) {
    return (
      <select
        class="timekeeper"
        aria-label="Keep time for the evening"
        onChange={({ currentTarget }) => keep(plan(Date.now() + Number(currentTarget.value) * MINUTE, act))}
      >
        <option>Keep time…</option>
        {LENGTHS.map((minutes) => (
          <option key={minutes} value={minutes}>
            {minutes} minutes
          </option>
        ))}
      </select>
    );
  }
  const crowning = view.phase === "crowning";
  const left = Math.ceil(((crowning ? evening.ends : evening.actEnds) - Date.now()) / MINUTE);
  const part = crowning ? "the crown" : act ? `Act ${numeral(act)}` : "the heroes";
  const curtain = new Date(evening.ends).toLocaleTimeString([], { timeStyle: "short" });
  const longer = { ...evening, ends: evening.ends + 5 * MINUTE, actEnds: evening.actEnds + 5 * MINUTE };
  return (
    <div class="timekeeper row">
      <p role="timer" aria-label="The evening" class={cx(left <= 0 && "overdue")}>
        <Icon name="clock" /> {left > 0 ? `${left} min for ${part}` : `Time to finish ${part}`} · curtain at{" "}
        {curtain}
      </p>
      <button type="button" class="btn quiet small" data-repeat onClick={() => keep(longer)}>
        5 min more
      </button>
      <IconButton icon="close" label="Stop keeping time" onClick={() => keep(undefined)} />
    </div>
  );
}
