import { useEffect, useState } from "preact/hooks";
import type { GameReview, Snapshot } from "../api.gen";
import { handedOver } from "../games/gambit/review/handover";
import { Review, type Reviewed } from "../games/gambit/review/review";
import { ApiError, api, Headpiece, Icon, mount, pageData, Refusal, url, useTask, Waiting } from "../kit";
import { textOf } from "./record/file";
import "./record/record.css";

const { table } = pageData<{ table: string | null }>();
const tablePath = table && encodeURIComponent(table);

/** On a new server the coach may still be getting ready. */
async function patiently(path: string, body?: unknown): Promise<GameReview> {
  for (;;) {
    try {
      return await api<GameReview>(path, body);
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "warming_up")) throw error;
    }
  }
}

async function ofTable(): Promise<Reviewed> {
  const [review, snapshot] = await Promise.all([
    patiently(`api/tables/${tablePath}/review`),
    api<Snapshot>(`api/tables/${tablePath}`),
  ]);
  const names = Object.fromEntries(snapshot.table.seats.map(({ id, name }) => [id, name ?? "bot"]));
  return { review, names, seat: snapshot.table.seat };
}

const ofRecord = async (record: string): Promise<Reviewed> => ({
  review: await patiently("api/records/review", { record }),
});

function ReviewPage() {
  const [reviewed, setReviewed] = useState<Reviewed>();
  const { run, busy, error } = useTask();
  const open = (load: () => Promise<Reviewed>) => run(async () => setReviewed(await load()));
  useEffect(() => {
    const record = handedOver();
    if (table) open(ofTable);
    else if (record) open(() => ofRecord(record));
  }, []);

  const back = table && (
    <a class="btn quiet" href={url(`t/${tablePath}`)}>
      <Icon name="back" /> Back to the table
    </a>
  );
  if (reviewed) return <Review {...reviewed} back={back} />;
  return (
    <div class="stack narrow record-opening">
      <Headpiece />
      <h1>The review</h1>
      {busy && <Waiting>The coach is going over the game…</Waiting>}
      {!table && (
        <div class="stack review-opening" hidden={busy}>
          <p class="lede">
            Open a record of Miranda’s Gambit to step through it with every hand open, and to see the choices
            that mattered most.
          </p>
          <label class="framed record-drop">
            <input
              type="file"
              onChange={({ currentTarget: input }) => {
                const file = input.files?.[0];
                const emptied = () => Object.assign(input, { value: "" });
                if (file) open(() => textOf(file).finally(emptied).then(ofRecord));
              }}
            />
            <span class="btn primary">
              <Icon name="upload" />
              Choose a record
            </span>
            <span class="small muted">or drop its file here</span>
          </label>
        </div>
      )}
      <Refusal error={error} />
      {table && error && (
        <div class="row centre">
          {back}
          {(error.status === 0 || error.status >= 429) && (
            <button type="button" class="btn primary" onClick={() => open(ofTable)}>
              Try again
            </button>
          )}
        </div>
      )}
    </div>
  );
}

mount(<ReviewPage />, { bleed: true });
