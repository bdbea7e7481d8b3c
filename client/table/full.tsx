import { api, go, pageData, Refusal, useTask } from "../kit";
import type { Live } from "../kit/game";
import { Banner } from "./banners";

/** Shown to the players of a table whose log has reached the server's limit, if its record is public. */
export function TableIsFull({ live }: { live: Live }) {
  const { run, busy, error } = useTask();
  if (live.version < pageData<{ entries: number }>().entries || !live.table.held.length) return null;
  if (live.table.in_class) return <Banner text="This table is full. Ask your teacher for a new one." />;
  const continueTable = async () =>
    go(`t/${(await api.post("/api/tables/{table_id}/take-up", live.asSeat)).id}`);
  return (
    <div class="banner calling">
      <p class="banner-text">
        This table is full. The game goes on at a new one, where this button brings each of you.
      </p>
      <button type="button" class="btn small primary" disabled={busy} onClick={() => run(continueTable)}>
        Take it up
      </button>
      <Refusal error={error} />
    </div>
  );
}
