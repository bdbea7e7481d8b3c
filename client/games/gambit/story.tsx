// Everything that has happened: read out as it comes, and kept to look back on.
import { createContext } from "preact";
import { useContext, useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { GambitEvent, GambitView } from "../../api.gen";
import { announce, api } from "../../kit";
import { useScreen } from "./context";
import { sound } from "./sound";

const KEPT = 400;
/** Long enough that dragging through a record asks only once. */
const SETTLE_MS = 200;

/** Where a game that is not at a live table gets its story from, up to the step being shown. */
export const StorySource = createContext<((signal: AbortSignal) => Promise<GambitEvent[]>) | null>(null);

export function useStory(view: GambitView): GambitEvent[] {
  const story = useRef<GambitEvent[]>([]);
  const first = view.events[0]?.n ?? 0;
  // After a jump through a record, what was kept no longer leads up to these events.
  const earlier = (story.current.at(-1)?.n ?? 0) + 1 < first ? [] : story.current;
  story.current = [...earlier.filter((event) => event.n < first), ...view.events].slice(-KEPT);

  const heard = useRef(view.events);
  useLayoutEffect(() => {
    const [before, oldest] = [heard.current, heard.current[0]?.n ?? 0];
    const news = view.events.filter(
      ({ n, text }) => n >= oldest && !before.some((old) => old.n === n && old.text === text),
    );
    heard.current = view.events;
    for (const event of news) announce(event.text);
    if (news.length)
      sound(...news.map(({ kind }) => kind), view.seat && view.turn === view.seat ? "turn" : "");
  }, [view.events]);
  return story.current;
}

/** A view holds only its last few events, so after a reload or a jump those before them are fetched. */
function useWithEarlier(heard: GambitEvent[]): GambitEvent[] {
  const { live } = useScreen();
  const source = useContext(StorySource);
  const [fetched, setFetched] = useState<GambitEvent[]>([]);
  const first = heard.length < KEPT ? (heard[0]?.n ?? 1) : 1;
  useEffect(() => {
    if (first === 1) return;
    const stop = new AbortController();
    const { signal } = stop;
    const timer = setTimeout(() => {
      const told = live ? api.get("/api/tables/{table_id}/events", { ...live.at, signal }) : source?.(signal);
      // Without them the story is only shorter.
      told?.then(setFetched, () => {});
    }, SETTLE_MS);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [first, live?.connected]);
  const earlier = fetched.filter(({ n }) => n < first);
  return earlier.at(-1)?.n === first - 1 ? [...earlier, ...heard] : heard;
}

export function Story({ events: heard }: { events: GambitEvent[] }) {
  const events = useWithEarlier(heard);
  const list = useRef<HTMLOListElement>(null);
  const following = useRef(true);
  const top = useRef(0);
  useEffect(() => {
    if (following.current) list.current?.scrollTo(0, list.current.scrollHeight);
  }, [events[0]?.n, events.at(-1)?.n]);
  if (!events.length) return <p class="direction">The cards are dealt.</p>;
  return (
    <ol
      ref={list}
      class="gambit-story bare-list"
      aria-label="The story so far"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
      tabIndex={0}
      onScroll={({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) => {
        // Only the reader scrolls up. Our own scrolling may be reported after more has been written.
        if (scrollHeight - scrollTop - clientHeight < 80) following.current = true;
        else if (scrollTop < top.current) following.current = false;
        top.current = scrollTop;
      }}
    >
      {events.map((event) => (
        <li key={event.n} data-kind={event.kind}>
          {event.text}
        </li>
      ))}
    </ol>
  );
}
