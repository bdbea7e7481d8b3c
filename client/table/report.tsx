import { useState } from "preact/hooks";
import type { PlainRemark } from "../api.gen";
import { api, Refusal, useLoad, useTask, Waiting } from "../kit";
import type { Live } from "../kit/game";
import "./report.css";

const heading = ({ kind, role, name }: PlainRemark) =>
  ({ talk: name, name: "A player’s name", words: name ? `${role} (${name})` : role, boundary: role })[kind];

/** A pupil picks out words for the teacher to see. */
export function ReportWords({ live }: { live: Live }) {
  const { data: remarks, error: unloaded } = useLoad("/api/tables/{table_id}/reportable", live.asSeat);
  const [sent, setSent] = useState(false);
  const { run, error } = useTask();
  if (sent) return <p role="status">Your teacher will see those words. Nobody at the table is told.</p>;
  if (!remarks) return unloaded ? <Refusal error={unloaded} /> : <Waiting>Gathering the words…</Waiting>;
  const report = async (remark: string) =>
    setSent(
      await run(() => api.post("/api/tables/{table_id}/reports", { ...live.asSeat, body: { remark } })),
    );
  return (
    <div class="stack">
      <p>Only your teacher learns what you report, and that it was you.</p>
      <Refusal error={error} />
      {remarks.length === 0 && <p class="direction">Nobody else has said or written anything.</p>}
      <ul class="bare-list reportable">
        {remarks.map((remark) => (
          <li key={remark.id}>
            <p dir="auto">
              <bdi class="field-hint">{heading(remark)}</bdi>
              {remark.text}
            </p>
            <button
              type="button"
              class="btn small"
              aria-label={`Report: ${remark.text.slice(0, 40)}`}
              onClick={() => report(remark.id)}
            >
              Report
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
