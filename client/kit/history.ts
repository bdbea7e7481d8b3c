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
