import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ShutBook } from "../../api.gen";
import { announce, Icon, stopReading, url, useLoad } from "../../kit";

const WHILE_OPEN = 15_000;
const WHILE_SHUT = 2_000;

/** Hides a page while its reader's table recites by heart, and shows it again afterwards. */
export function HideWhileReciting({ children }: { children: ComponentChildren }) {
  const [shut, setShut] = useState<ShutBook | null>(null);
  const seen = useRef({ open: false, scroll: 0 }).current;

  const { data: state } = useLoad("/api/play/book", { every: shut ? WHILE_SHUT : WHILE_OPEN });
  useLayoutEffect(() => {
    if (!state) return;
    if (state.shut && !shut) {
      seen.scroll = scrollY;
      stopReading();
      announce(state.shut.message);
    }
    seen.open ||= !state.shut;
    setShut(state.shut);
  }, [state]);
  useLayoutEffect(() => {
    if (!shut && seen.scroll) scrollTo(0, seen.scroll);
  }, [!shut]);

  return (
    <>
      {shut && (
        <div class="shut-book narrow framed title-block">
          <Icon name="lock" />
          <h1>The book is shut</h1>
          <p class="lede">{shut.message}</p>
          <a class="btn primary" href={url(`t/${shut.table}`)}>
            Back to the table
          </a>
        </div>
      )}
      {/* A page that was refused its words starts afresh; one that had them keeps its place. */}
      {(seen.open || !shut) && <div hidden={!!shut}>{children}</div>}
    </>
  );
}
