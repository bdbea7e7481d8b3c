import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import {
  type AnyCall,
  type ApiError,
  type Call,
  changeListeners,
  contentOf,
  type Given,
  type Reply,
  type Route,
  send,
} from "./api";

export interface Loading {
  /** Nothing is fetched while this is false. */
  when?: boolean;
  /**
   * Keeps it fresh: it is fetched every so many milliseconds while the page can be seen, when the page comes
   * back into sight, and after each change that the page sends to the same part of the API, such as /api/classes.
   */
  every?: number;
  /** It is fetched again whenever this changes. What was there stays meanwhile. */
  again?: unknown;
}

const POLL_TIMEOUT = 15_000;
/** After these the data is no longer the caller's to see, and asking again will not help. */
const FINAL = [401, 403, 404];

const areaOf = (route: string) => route.split("/")[2];

/** Fetches a route, and again whenever its parameters change. `set` shows a newer reply that came another way. */
export function useLoad<R extends Route<"get">>(route: R, ...[given]: Given<Call<"get", R> & Loading>) {
  type Data = Reply<"get", R>;
  const { when = true, every, again, ...call } = (given ?? {}) as AnyCall & Loading;
  const key = when ? JSON.stringify([route, call.path, call.query]) : null;
  const [loaded, setLoaded] = useState<{ key?: string | null; data?: Data; error?: ApiError }>({});
  const latest = useRef({ look() {} }).current;

  useEffect(() => {
    if (key === null) return setLoaded({});
    let stop: AbortController;
    let timer = 0;
    const cancel = () => {
      stop?.abort();
      clearTimeout(timer);
    };
    const look = async () => {
      cancel();
      stop = new AbortController();
      const { signal } = stop;
      try {
        const data = await send("get", route, { timeout: every && POLL_TIMEOUT, ...call, signal }, contentOf);
        if (signal.aborted) return;
        setLoaded({ key, data: data as Data });
      } catch (caught) {
        if (signal.aborted) return;
        const error = caught as ApiError;
        if (FINAL.includes(error.status)) return setLoaded({ key, error });
        setLoaded((last) => ({ ...(last.key === key && last), key, error }));
      }
      if (every) timer = setTimeout(inSight, every);
    };
    const inSight = () => document.hidden || look();
    const changed = (other: string) => areaOf(other) === areaOf(route) && look();
    if (every) {
      document.addEventListener("visibilitychange", inSight);
      addEventListener("focus", inSight);
      changeListeners.add(changed);
    }
    latest.look = look;
    look();
    return () => {
      cancel();
      latest.look = () => {};
      document.removeEventListener("visibilitychange", inSight);
      removeEventListener("focus", inSight);
      changeListeners.delete(changed);
    };
  }, [key, every, again]);

  const reload = useCallback(() => void latest.look(), []);
  const { data, error } = loaded.key === key ? loaded : { data: undefined, error: undefined };
  return { data, error, reload, set: (data: Data) => setLoaded({ key, data }) };
}
