import { useEffect, useState } from "preact/hooks";
import type { Daily } from "../../api.gen";
import { dailyPath, today } from "../../games/gambit/results/calendar";
import { useLoad } from "../../kit";

/** Today's deal. It is read again whenever the page comes back into sight, which may be on another day. */
export function useToday() {
  const [date, setDate] = useState(today);
  const { data: daily, error, reload } = useLoad<Daily>(dailyPath(date));
  useEffect(() => {
    const refresh = () => {
      if (document.hidden) return;
      setDate(today());
      reload();
    };
    document.addEventListener("visibilitychange", refresh);
    return () => document.removeEventListener("visibilitychange", refresh);
  }, [reload]);
  return { date, daily, error };
}
