// Reading, printing and downloading the playscript.

import { api, download, href, Icon, Refusal, url, useTask } from "../../kit";
import { BlanksSheet } from "./blanks";
import { useScreen } from "./context";
import { RECORD_TO_PRINT } from "./printing";
import { ShareSheet } from "./share";
import { TitleSheet } from "./worded-sheet";

const FILES = [
  { format: "html", label: "Web page" },
  { format: "md", label: "Markdown" },
  { format: "fountain", label: "Fountain" },
] as const;

export function Downloads() {
  const { live, record, view, playing, show } = useScreen();
  const { run, error } = useTask();
  if (!live && !record) return <p class="direction">At a table, the play can be printed at any time.</p>;
  // A table's play always comes from the table, since words may have been struck since it was opened here.
  const table = live?.id ?? record?.table;
  const asked = { record: record?.text, step: record?.step };
  const save = (format: (typeof FILES)[number]["format"]) =>
    run(async () => {
      const file = await api.post("/api/records/playscript", { body: { ...asked, format } });
      download(`${view.title || "exiles"}.${format}`, file, file.type);
    });
  const print = () => {
    try {
      sessionStorage.setItem(RECORD_TO_PRINT, JSON.stringify(asked));
      open(url("playscript"));
    } catch {
      save("html");
    }
  };
  const printing = (
    <>
      <Icon name="print" />
      Read and print
    </>
  );
  return (
    <div class="downloads stack tight">
      <h3>The playscript</h3>
      <div class="row">
        {table ? (
          <a class="btn primary" href={url(`t/${table}/playscript`)} target="_blank" rel="noopener">
            {printing}
          </a>
        ) : (
          <button type="button" class="btn primary" onClick={print}>
            {printing}
          </button>
        )}
        {playing && !view.title && (
          <button type="button" class="btn" onClick={() => show(<TitleSheet />)}>
            Name the play
          </button>
        )}
        {live && playing && (
          <>
            <button type="button" class="btn" onClick={() => show(<BlanksSheet />)}>
              <Icon name="quill" />
              Fill in the blanks
            </button>
            {!live.table.in_class && (
              <button type="button" class="btn" onClick={() => show(<ShareSheet />)}>
                <Icon name="share" />
                Share the play
              </button>
            )}
          </>
        )}
        {FILES.map(({ format, label }) =>
          table ? (
            <a
              key={format}
              class="btn"
              href={href("/api/tables/{table_id}/playscript", {
                path: { table_id: table },
                query: { format },
              })}
              download
            >
              <Icon name="download" />
              {label}
            </a>
          ) : (
            <button key={format} type="button" class="btn" onClick={() => save(format)}>
              <Icon name="download" />
              {label}
            </button>
          ),
        )}
      </div>
      <Refusal error={error} />
    </div>
  );
}
