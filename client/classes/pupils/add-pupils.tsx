// A roster is pasted or chosen, read by the server, checked by the teacher, and only then saved.
import { useState } from "preact/hooks";
import type { RosterCheck, RosterFile, RosterRow } from "../../api.gen";
import { ApiError, api, Field, Icon, plural, Refusal, Select, useTask } from "../../kit";
import type { SectionProps } from "../section";
import { type Encoding, WhichEncoding } from "./roster-encoding";
import { Columns, useRows } from "./roster-preview";

interface Props extends Pick<SectionProps, "at"> {
  first: boolean;
  onAdded(ids: string[]): void;
}

/** What is being previewed. `check` is absent while a file's encoding is unknown, or its sheet has no names. */
interface Preview extends Partial<RosterFile> {
  file?: File;
  encoding?: Encoding | "unknown";
  check?: RosterCheck;
}

const NO_ROWS: RosterRow[] = [];

export function AddPupils({ at, first, onAdded }: Props) {
  const [pasted, setPasted] = useState("");
  const [preview, setPreview] = useState<Preview>();
  const { run, busy, error } = useTask();
  const { names, list } = useRows(preview?.check?.rows ?? NO_ROWS);

  const read = async (source: Preview, reading?: string) => {
    const body = { roster: source.roster ?? "", reading };
    setPreview({ ...source, check: await api.post("/api/classes/{class_id}/roster/check", { ...at, body }) });
  };
  const open = (file: File, query: { encoding?: Encoding; sheet?: string } = {}) =>
    run(async () => {
      if (query.encoding) setPreview({ file, encoding: query.encoding });
      const call = { ...at, query, body: file };
      const text = await api.post("/api/classes/{class_id}/roster/text", call).catch((refusal) => {
        if (!(refusal instanceof ApiError && refusal.code === "ambiguous")) throw refusal;
        setPreview({ file, encoding: "unknown" });
        if (query.encoding) throw new ApiError("The file was not saved that way. Choose another.", 422);
      });
      if (!text) return;
      const source = { ...text, file, encoding: query.encoding };
      if (text.sheets.length > 1) setPreview(source);
      await read(source);
    });
  const save = () =>
    run(async () => {
      const { pupils } = await api.post("/api/classes/{class_id}/pupils", { ...at, body: { names } });
      onAdded(pupils.map((pupil) => pupil.id));
    });

  const { file, encoding, sheets = [], sheet, check } = preview ?? {};
  return (
    <section class="panel stack add-pupils" aria-labelledby="add-pupils">
      <h2 id="add-pupils">{first ? "Add your pupils" : "Add more pupils"}</h2>
      {preview ? (
        <>
          {file && encoding && (
            <WhichEncoding
              file={file}
              value={encoding === "unknown" ? undefined : encoding}
              onChange={(encoding) => open(file, { encoding })}
            />
          )}
          {file && sheets.length > 1 && (
            <Select
              label="Sheet"
              value={sheet ?? ""}
              options={sheets.map((value) => ({ value, label: value }))}
              onChange={(sheet) => open(file, { sheet })}
            />
          )}
          {check?.question && !check.reading && <p class="notice">{check.question}</p>}
          {check && <Columns check={check} onRead={(reading) => run(() => read(preview, reading))} />}
          {list}
          {first && (
            <p class="small muted">
              Once they are added, only these pupils and you can join or watch the class’s tables.
            </p>
          )}
          <Refusal error={error} />
          <div class="row">
            <button
              type="button"
              class="btn primary"
              disabled={!names.length}
              aria-busy={busy}
              onClick={save}
            >
              Add {plural(names.length, "pupil")}
            </button>
            <button type="button" class="btn" onClick={() => run(async () => setPreview(undefined))}>
              Back
            </button>
          </div>
        </>
      ) : (
        <>
          <Field
            label="Paste the roster"
            hint="A list, or columns from a spreadsheet. Only the names are kept, and first names will do."
          >
            <textarea
              dir="auto"
              rows={first ? 7 : 3}
              spellcheck={false}
              value={pasted}
              onInput={(event) => setPasted(event.currentTarget.value)}
            />
          </Field>
          <Refusal error={error} />
          <div class="row">
            <button
              type="button"
              class="btn primary"
              aria-busy={busy}
              onClick={() => run(() => read({ roster: pasted }))}
            >
              Check it
            </button>
            <label class="btn roster-file">
              <Icon name="upload" />
              Choose a file
              <input
                type="file"
                class="sr-only"
                accept=".xlsx,.csv,.tsv,.txt,text/*"
                onChange={async ({ currentTarget: input }) => {
                  if (input.files?.[0]) await open(input.files[0]);
                  // So that the same file can be chosen again once it is mended.
                  input.value = "";
                }}
              />
            </label>
          </div>
        </>
      )}
    </section>
  );
}
