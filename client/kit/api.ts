import { useCallback, useEffect, useRef, useState } from "preact/hooks";

// Every script is served from static/, one level below the site, wherever a proxy has put that.
const ROOT = new URL("../", import.meta.url);

export const url = (path = ""): string => new URL(path, ROOT).href;

export const go = (path: string): void => location.assign(url(path));

export class ApiError extends Error {
  constructor(
    message: string,
    /** 0 when the server could not be reached. */
    readonly status = 0,
    readonly code = "unreachable",
    readonly rule?: string,
    readonly line?: number,
  ) {
    super(message);
  }
}

export interface Call {
  method?: string;
  /** Cancels the call. */
  signal?: AbortSignal;
  /** Milliseconds after which the server counts as unreachable. */
  timeout?: number;
  headers?: Record<string, string>;
}

const UNREACHABLE = "The server cannot be reached. Check your connection and try again.";

async function refusalIn(response: Response): Promise<ApiError> {
  const error = (await response.json().catch(() => null))?.error;
  if (error?.message) return new ApiError(error.message, response.status, error.code, error.rule, error.line);
  // Only a proxy answers in another shape.
  if (response.status === 413) return new ApiError("That is too large to send.", 413, "too_large");
  if (response.status >= 502) return new ApiError(UNREACHABLE);
  return new ApiError(`The server refused that (${response.status}).`, response.status, "unknown");
}

/** Calls the server and reads its reply. Throws ApiError. */
export async function request<T>(
  read: (response: Response) => Promise<T>,
  path: string,
  body?: unknown,
  { method, signal, timeout, headers }: Call = {},
): Promise<T> {
  const json = body !== undefined && !(body instanceof Blob);
  const stop = new AbortController();
  const abort = () => stop.abort();
  if (signal?.aborted) abort();
  signal?.addEventListener("abort", abort);
  const timer = timeout && setTimeout(abort, timeout);
  try {
    const response = await fetch(url(path), {
      method: method ?? (body === undefined ? "GET" : "POST"),
      headers: { ...(json && { "Content-Type": "application/json" }), ...headers },
      body: json ? JSON.stringify(body) : body,
      signal: stop.signal,
    });
    if (!response.ok) throw await refusalIn(response);
    return await read(response);
  } catch (error) {
    throw error instanceof ApiError ? error : new ApiError(UNREACHABLE);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}

export const api = <T>(path: string, body?: unknown, call?: Call): Promise<T> =>
  request(async (response) => (response.status === 204 ? undefined : response.json()), path, body, call);

export function useLoad<T>(path: string | null) {
  const [loaded, setLoaded] = useState<{ path?: string; data?: T; error?: ApiError }>({});
  const [round, setRound] = useState(0);
  useEffect(() => {
    if (path === null) return;
    const stop = new AbortController();
    api<T>(path, undefined, { signal: stop.signal }).then(
      (data) => stop.signal.aborted || setLoaded({ path, data }),
      (error) => stop.signal.aborted || setLoaded({ path, error }),
    );
    return () => stop.abort();
  }, [path, round]);
  const reload = useCallback(() => setRound((last) => last + 1), []);
  const { data, error } = loaded.path === path ? loaded : { data: undefined, error: undefined };
  return { data, error, reload };
}

/** Runs one thing at a time, and keeps its refusal. `run` resolves to whether it went through. */
export function useTask() {
  const running = useRef(false);
  const [state, setState] = useState<{ busy: boolean; error?: ApiError }>({ busy: false });
  const run = useCallback(async (work: () => Promise<unknown>): Promise<boolean> => {
    if (running.current) return false;
    running.current = true;
    setState({ busy: true });
    try {
      await work();
      setState({ busy: false });
      return true;
    } catch (error) {
      if (!(error instanceof ApiError)) {
        setState({ busy: false });
        throw error;
      }
      setState({ busy: false, error });
      return false;
    } finally {
      running.current = false;
    }
  }, []);
  return { run, ...state };
}
