// A screen within a page gets a history entry of its own, so that Back closes it and does not leave the page.
import { useEffect, useRef } from "preact/hooks";

export function enterScreen(address = location.href): void {
  history.pushState({ inner: true }, "", address);
}

/** Drops the screen's entry, so that Back cannot reopen it. False if a link led straight to the screen. */
export function leaveScreen(): boolean {
  const entered = history.state?.inner === true;
  if (entered) history.back();
  return entered;
}

/** Calls `moved` after Back or Forward within the page. */
export function useHistory(moved: () => void): void {
  const latest = useRef(moved);
  latest.current = moved;
  useEffect(() => {
    const hear = () => latest.current();
    addEventListener("popstate", hear);
    return () => removeEventListener("popstate", hear);
  }, []);
}

/** What this entry of the history has been given to keep. It outlasts a reload, and going away and Back. */
export const keptInHistory = <T>(name: string): T | undefined => history.state?.[name];

export function keepInHistory(name: string, value: unknown): void {
  try {
    history.replaceState({ ...history.state, [name]: value }, "");
  } catch {
    // A browser may refuse what is very large, or changes too often. The page works on without it.
  }
}
