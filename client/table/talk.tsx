import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { TalkLine } from "../api.gen";
import { announce, api, DraftField, Refusal, useDraft, useTask } from "../kit";
import type { Live } from "../kit/game";

export interface Talk {
  lines: TalkLine[];
  /** The last line to have arrived while this page was open. */
  latest?: TalkLine;
  unread: number;
  more: boolean;
  earlier(): Promise<void>;
}

const said = (line: TalkLine) => (line.name === null ? line.text : `${line.name} says: ${line.text}`);

/** A snapshot holds only the last few lines, so this gathers them, and fetches any that it missed. */
export function useTalk(live: Live, reading: boolean): Talk {
  const recent = live.table.talk;
  const newest = recent.at(-1)?.id ?? 0;
  const [lines, setLines] = useState(recent);
  const [latest, setLatest] = useState<TalkLine>();
  const [read, setRead] = useState(newest);
  const [more, setMore] = useState(false);
  const heard = useRef(newest);

  const gather = (found: TalkLine[]) =>
    setLines((known) =>
      [...new Map([...known, ...found].map((line) => [line.id, line])).values()].sort((a, b) => a.id - b.id),
    );
  const before = (id: number) =>
    api.get("/api/tables/{table_id}/talk", { ...live.at, query: { before: id } });
  const earlier = async (id = lines[0]?.id) => {
    const found = id === undefined ? [] : await before(id);
    gather(found);
    setMore(found[0] !== undefined && (await before(found[0].id)).length > 0);
  };

  useEffect(() => {
    const fresh = recent.filter((line) => line.id > heard.current);
    if (!fresh[0]) return;
    if (fresh[0].id > heard.current + 1) {
      // What was known no longer joins on, so it is fetched again, a page at a time.
      setLines([]);
      earlier(fresh[0].id).catch(() => setMore(true));
    }
    heard.current = newest;
    gather(fresh);
    setLatest(fresh.at(-1));
    for (const line of fresh) announce(said(line));
  }, [newest]);

  const opened = useRef(false);
  const { revision } = live.table;
  useEffect(() => {
    // Striking words may have erased them from earlier lines too.
    setLines(recent);
    opened.current = false;
  }, [revision]);
  useEffect(() => {
    if (!reading) return;
    setRead(newest);
    setLatest(undefined);
    if (!opened.current) earlier(recent[0]?.id).catch(() => setMore(true));
    opened.current = true;
  }, [reading, newest, revision]);

  const unread = reading ? 0 : lines.filter((line) => line.id > read && line.name !== null).length;
  return { lines, latest: reading ? undefined : latest, unread, more, earlier: () => earlier() };
}

function Said({ line }: { line: TalkLine }) {
  if (line.name === null) return <span class="direction">{line.text}</span>;
  return (
    <>
      <bdi class="talk-name">{line.name}</bdi> <bdi>{line.text}</bdi>
    </>
  );
}

/** A new line, shown for a moment while the talk is shut. It has been announced already. */
export function LatestTalk({ line }: { line: TalkLine }) {
  const [shown, setShown] = useState(true);
  useEffect(() => {
    const timer = setTimeout(() => setShown(false), 3500 + 30 * line.text.length);
    return () => clearTimeout(timer);
  }, [line]);
  if (!shown) return null;
  return (
    <div class="latest-talk" aria-hidden="true">
      <p>
        <Said line={line} />
      </p>
    </div>
  );
}

function whySilent({ table }: Live): string | null {
  if (table.settings.talk === false) return "Table talk is off.";
  if (table.seat === null) return "Take a seat to join in.";
  if (table.muted) return "Your teacher has muted you.";
  return table.room_paused ? "Talk is paused too." : null;
}

export function TalkPanel({ live, talk, focus }: { live: Live; talk: Talk; focus?: boolean }) {
  const draft = useDraft(`${live.id}:talk`);
  const { run, error } = useTask();
  const scroller = useRef<HTMLElement>(null);
  const following = useRef(true);
  const silence = whySilent(live);
  useLayoutEffect(() => {
    // A sheet has no height until it opens, just after this.
    const frame = requestAnimationFrame(() => following.current && scroller.current?.scrollTo(0, 1e9));
    return () => cancelAnimationFrame(frame);
  }, [talk.lines]);
  return (
    <div class="stack talk">
      <section
        ref={scroller}
        class="talk-lines"
        aria-label="What has been said"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
        tabIndex={0}
        onScroll={({ currentTarget: box }) => {
          following.current = box.scrollHeight - box.scrollTop - box.clientHeight < 40;
        }}
      >
        {talk.more && (
          <button type="button" class="btn quiet small" onClick={() => run(talk.earlier)}>
            Show earlier talk
          </button>
        )}
        {talk.lines.length === 0 && <p class="direction">Nobody has spoken yet.</p>}
        {talk.lines.map((line) => (
          <p key={line.id}>
            <Said line={line} />
          </p>
        ))}
      </section>
      <Refusal error={error} />
      {silence ? (
        <p class="small muted">{silence}</p>
      ) : (
        <DraftField
          draft={draft}
          label="Say something to the table"
          hideLabel
          placeholder="Say something"
          maxLength={500}
          focus={focus}
          send="Send"
          onSend={(text) => live.act({ do: "talk", text })}
        />
      )}
    </div>
  );
}
