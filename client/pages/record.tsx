import { useEffect, useRef, useState } from "preact/hooks";
import {
  api,
  factsOf,
  Headpiece,
  href,
  keepInHistory,
  keptInHistory,
  mount,
  Refusal,
  readAddress,
  useTask,
  Waiting,
} from "../kit";
import { Bar } from "../table/bar";
import { RecordChooser } from "./record/chooser";
import { type Opened, stepOf, Viewer } from "./record/viewer";
import "./record/record.css";

const POLL = 3000;
const asked = new URLSearchParams(location.search);
const table = asked.get("table") ?? undefined;
const at = table && { path: { table_id: table } };

/** Only a route of this site's own API. */
function source(): string | null {
  const from = asked.get("from");
  if (at) return href("/api/tables/{table_id}/record", at);
  return from?.startsWith("api/") ? from : null;
}

const revisionNow = async () =>
  at ? (await api.get("/api/tables/{table_id}", at)).table.revision : undefined;

function RecordPage() {
  const [opened, setOpened] = useState<Opened>();
  const { run, busy, error } = useTask();
  const open = (read: () => Promise<string>) =>
    run(async () => {
      const text = await read();
      setOpened({ text, end: await stepOf(text) });
    });
  const choose = (read: () => Promise<string>) =>
    run(async () => {
      const text = await read();
      const end = await stepOf(text);
      keepInHistory("record", text);
      keepInHistory("place", undefined);
      setOpened({ text, end });
    });
  const close = () => {
    keepInHistory("record", undefined);
    setOpened(undefined);
  };
  const revision = useRef<number>(undefined);
  const load = (path: string) =>
    open(async () => {
      setOpened(undefined);
      revision.current = await revisionNow();
      return readAddress(path, (response) => response.text());
    });
  const path = source();
  useEffect(() => {
    const kept = keptInHistory<string>("record");
    if (kept) open(async () => kept);
    else if (path) load(path);
  }, []);
  // Words that are struck at the table must leave this page too.
  const strikable = Boolean(table && opened && factsOf(opened.end.game).script);
  useEffect(() => {
    if (!path || !strikable) return;
    const check = async () => (await revisionNow()) !== revision.current && load(path);
    const timer = setInterval(() => document.hidden || check().catch(() => {}), POLL);
    return () => clearInterval(timer);
  }, [strikable]);

  if (opened)
    return (
      <Viewer
        opened={opened}
        table={table}
        autoplay={asked.has("play")}
        own={asked.get("seat")}
        onClose={path ? undefined : close}
      />
    );
  return (
    <>
      <Bar title="Open a record" />
      {busy && <Waiting>Reading the record…</Waiting>}
      <div class="stack narrow record-opening" hidden={busy}>
        <Headpiece />
        <p class="lede">
          A record is the file that a table gives you: every move of a game. Step through it here, or take up
          an unfinished one at a new table.
        </p>
        <RecordChooser onChoose={choose} />
        <Refusal error={error} />
      </div>
    </>
  );
}

mount(<RecordPage />, { masthead: false, bleed: true });
