import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { BookState, ShutBook } from "../../api.gen";
import { announce, api, Icon, url } from "../../kit";

const WHILE_OPEN = 15_000;
const WHILE_SHUT = 2_000;

/** Hides a page while its reader's table recites by heart, and shows it again afterwards. */
export function HideWhileReciting({ children }: { children: ComponentChildren }) {
  const [shut, setShut] = useState<ShutBook | null>(null);
  const seen = useRef({ open: false, shut: false, scroll: 0 }).current;

  useEffect(() => {
    const look = async () => {
      if (document.hidden) return;
      const state = await api<BookState>("api/play/book").catch(() => null);
      if (!state) return;
      if (state.shut && !seen.shut) {
        seen.scroll = scrollY;
        announce(state.shut.message);
      }
      seen.shut = !!state.shut;
      seen.open ||= !state.shut;
      setShut(state.shut);
    };
    if (!seen.open && !seen.shut) look();
    const timer = setInterval(look, shut ? WHILE_SHUT : WHILE_OPEN);
    addEventListener("focus", look);
    document.addEventListener("visibilitychange", look);
    return () => {
      clearInterval(timer);
      removeEventListener("focus", look);
      document.removeEventListener("visibilitychange", look);
    };
  }, [!shut]);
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
