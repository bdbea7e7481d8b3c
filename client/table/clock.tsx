import { useEffect, useState } from "preact/hooks";
import { announce, cx, Icon, plural } from "../kit";
import type { Live } from "../kit/game";

const HURRY = 10;

function spelt(seconds: number): string {
  if (seconds >= 48 * 3600) return plural(Math.round(seconds / 86_400), "day");
  if (seconds >= 3600) return plural(Math.round(seconds / 3600), "hour");
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

interface Props {
  deadline: number | null | undefined;
  live?: Live;
  /** Says so aloud when time is nearly up. */
  warn?: boolean;
}

/** The time left before a deadline on the server's clock. */
export function Clock({ deadline, live, warn }: Props) {
  const [, redraw] = useState(0);
  const running = Boolean(deadline && live);
  useEffect(() => {
    if (!running) return;
    const ticking = setInterval(() => redraw((n) => n + 1), 500);
    return () => clearInterval(ticking);
  }, [running]);
  const left = deadline && live ? Math.max(0, Math.ceil(deadline - live.now())) : Infinity;
  const hurry = left <= HURRY;
  useEffect(() => {
    if (warn && hurry) announce(`${plural(left, "second")} left.`, { urgent: true });
  }, [warn, hurry]);
  if (!running) return null;
  return (
    <span class={cx("badge", hurry && "accent")} role="timer" aria-label={`${spelt(left)} left`}>
      <Icon name="clock" />
      {spelt(left)}
    </span>
  );
}
