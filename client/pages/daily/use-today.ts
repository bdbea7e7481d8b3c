import { useEffect, useState } from "preact/hooks";
import { dailyAt, today } from "../../games/gambit/results/calendar";
import { useLoad } from "../../kit";

/** Today's deal. It is read again whenever the page comes back into sight, which may be on another day. */
export function useToday() {
  const [date, setDate] = useState(today);
  const { data: daily, error } = useLoad("/api/daily/{date}", { ...dailyAt(date), every: 60_000 });
  useEffect(() => {
    const refresh = () => document.hidden || setDate(today());
    document.addEventListener("visibilitychange", refresh);
    return () => document.removeEventListener("visibilitychange", refresh);
  }, []);
  return { date, daily, error };
}
