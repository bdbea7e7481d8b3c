import { useEffect, useState } from "preact/hooks";
import { Headpiece, Icon, mount, Refusal, request, useTask, Waiting } from "../kit";
import { Bar } from "../table/bar";
import { textOf } from "./record/file";
import { type Opened, stepOf, Viewer } from "./record/viewer";
import "./record/record.css";

const asked = new URLSearchParams(location.search);

/** Only a route of this site's own API. */
function source(): string | null {
  const [table, from] = [asked.get("table"), asked.get("from")];
  if (table) return `api/tables/${encodeURIComponent(table)}/record`;
  return from?.startsWith("api/") ? from : null;
}

function RecordPage() {
  const [opened, setOpened] = useState<Opened>();
  const { run, busy, error } = useTask();
  const open = (read: () => Promise<string>) =>
    run(async () => {
      const text = await read();
      setOpened({ text, end: await stepOf(text) });
    });
  useEffect(() => {
    const path = source();
    if (path) open(() => request((response) => response.text(), path));
  }, []);

  if (opened) return <Viewer opened={opened} autoplay={asked.has("play")} own={asked.get("seat")} />;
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
        <label class="framed record-drop">
          <input
            type="file"
            onChange={({ currentTarget: input }) => {
              const file = input.files?.[0];
              // Emptied, so that the same file can be chosen again once it is mended.
              if (file) open(() => textOf(file).finally(() => Object.assign(input, { value: "" })));
            }}
          />
          <span class="btn primary">
            <Icon name="upload" />
            Choose a record
          </span>
          <span class="small muted">or drop its file here</span>
        </label>
        <Refusal error={error} />
      </div>
    </>
  );
}

mount(<RecordPage />, { masthead: false, bleed: true });
