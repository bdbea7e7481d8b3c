import { api, toast, useLoad } from "../kit";
import type { Live, SeatView } from "../kit/game";

export const useCalls = (live: Live) =>
  useLoad("/api/tables/{table_id}/calls", {
    ...live.at,
    when: live.table.held.length > 0,
    again: live.version,
  });

export function Nudge({ live, seat }: { live: Live; seat: SeatView }) {
  const nudge = () =>
    api
      .post("/api/tables/{table_id}/nudges", { ...live.at, body: { seat: seat.id } })
      .then(() => toast(`You have nudged ${seat.name}.`), toast);
  return (
    <button type="button" class="btn small" aria-label={`Nudge ${seat.name}`} onClick={nudge}>
      Nudge
    </button>
  );
}
