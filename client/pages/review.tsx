import { useEffect, useState } from "preact/hooks";
import type { GameReview, Progress } from "../api.gen";
import { handedOver } from "../games/gambit/review/handover";
import { Review, type Reviewed } from "../games/gambit/review/review";
import {
  ApiError,
  api,
  Headpiece,
  Icon,
  keepInHistory,
  keptInHistory,
  mount,
  pageData,
  plural,
  Refusal,
  url,
  useTask,
  Waiting,
  withProgress,
} from "../kit";
import { RecordChooser } from "./record/chooser";
import "./record/record.css";

const { table } = pageData<{ table: string | null }>();
const tablePath = table && encodeURIComponent(table);

type Report = (progress: Progress | null) => void;

/** On a new server the coach may still be getting ready. */
async function patiently(ask: () => Promise<GameReview>): Promise<GameReview> {
  for (;;) {
    try {
      return await ask();
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "warming_up")) throw error;
    }
  }
}

async function ofTable(report: Report): Promise<Reviewed> {
  const at = { path: { table_id: table ?? "" } };
  const [review, snapshot] = await Promise.all([
    patiently(() => withProgress("get", "/api/tables/{table_id}/review", at, report)),
    api.get("/api/tables/{table_id}", at),
  ]);
  const names = Object.fromEntries(snapshot.table.seats.map(({ id, name }) => [id, name ?? "bot"]));
  return { review, names, seat: snapshot.table.seat };
}

async function ofRecord(record: string, report: Report): Promise<Reviewed> {
  const review = await patiently(() =>
    withProgress("post", "/api/records/review", { body: { record } }, report),
  );
  keepInHistory("record", record);
  return { review };
}

function Thinking({ progress }: { progress: Progress | null }) {
  return (
    <>
      {progress && <progress class="review-progress" aria-label="The review" value={progress.done} />}
      <Waiting>
        {progress?.ahead
          ? `The coach has ${plural(progress.ahead, "other game")} to go over before this one…`
          : "The coach is going over the game…"}
      </Waiting>
    </>
  );
}

function ReviewPage() {
  const [progress, setProgress] = useState<Progress | null>(null);
  const [reviewed, setReviewed] = useState<Reviewed>();
  const { run, busy, error } = useTask();
  const open = (load: (report: Report) => Promise<Reviewed>) =>
    run(async () => setReviewed(await load(setProgress).finally(() => setProgress(null))));
  useEffect(() => {
    const record = keptInHistory<string>("record") ?? handedOver();
    if (table) open(ofTable);
    else if (record) open((report) => ofRecord(record, report));
  }, []);

  const back = table && (
    <a class="btn quiet" href={url(`t/${tablePath}?earlier`)}>
      <Icon name="back" /> Back to the table
    </a>
  );
  const close = () => {
    history.replaceState(null, "", url("review"));
    setReviewed(undefined);
  };
  const another = (
    <button type="button" class="btn quiet" onClick={close}>
      <Icon name="upload" /> Another record
    </button>
  );
  if (reviewed) return <Review {...reviewed} back={back || another} />;
  return (
    <div class="stack narrow record-opening">
      <Headpiece />
      <h1>The review</h1>
      {busy && <Thinking progress={progress} />}
      {!table && (
        <div class="stack review-opening" hidden={busy}>
          <p class="lede">
            Open a record of Miranda’s Gambit to step through it with every hand open, and to see the choices
            that mattered most.
          </p>
          <RecordChooser onChoose={(read) => open(async (report) => ofRecord(await read(), report))} />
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
