import { useCallback, useRef, useState } from "preact/hooks";
import { ApiError } from "./api";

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
