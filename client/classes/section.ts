import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import type { ClassView } from "../api.gen";
import { type ApiError, api } from "../kit";
import type { ClassAction } from "./table-card";

const REFRESH = 3000;

/** What each tab of the teacher's page is given. */
export interface SectionProps {
  id: string;
  /** Empty unless the page was opened by the class's private link. */
  classKey: string;
  /** Kept fresh. */
  view: ClassView;
  /** "api/classes/ID". Send `headers` with every call to it. */
  path: string;
  headers: Record<string, string>;
  /** Rejects with the refusal. */
  send(action: ClassAction): Promise<void>;
  /** As `send`, but shows a refusal as a toast. */
  act(action: ClassAction): Promise<unknown>;
  /** Counts the actions that have gone through, so that a tab can fetch its own data after each. */
  changes: number;
  /** Fetches `view` at once. */
  reload(): void;
}

/** Fetches a path now and every few seconds while the page can be seen, and whenever `again` changes. */
export function usePolled<T>(path: string, headers: Record<string, string> = {}, every = REFRESH, again = 0) {
  const [loaded, setLoaded] = useState<{ path?: string; data?: T; error?: ApiError }>({});
  const [round, setRound] = useState(0);
  // Counts changes, so that a slow poll never overwrites what has just been done.
  const changes = useRef(0);
  useEffect(() => {
    const stop = new AbortController();
    let timer = 0;
    const look = async () => {
      const before = changes.current;
      try {
        const data = await api<T>(path, undefined, { headers, timeout: 15_000, signal: stop.signal });
        if (before === changes.current) setLoaded({ path, data });
      } catch (caught) {
        if (stop.signal.aborted) return;
        const error = caught as ApiError;
        if ([401, 403, 404].includes(error.status)) return setLoaded({ path, error });
        setLoaded((last) => ({ ...(last.path === path && last), path, error }));
      }
      wait();
    };
    const wait = () => {
      if (!stop.signal.aborted) timer = setTimeout(() => (document.hidden ? wait() : look()), every);
    };
    look();
    return () => {
      stop.abort();
      clearTimeout(timer);
    };
  }, [path, round, again]);
  const set = (data: T) => {
    changes.current++;
    setLoaded({ path, data });
  };
  const reload = useCallback(() => setRound((last) => last + 1), []);
  const { data, error } = loaded.path === path ? loaded : { data: undefined, error: undefined };
  return { data, error, set, reload };
}
