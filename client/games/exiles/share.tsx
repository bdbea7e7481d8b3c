// A link to the playscript alone.
import { useEffect, useState } from "preact/hooks";
import type { SharedPlay } from "../../api.gen";
import { api, CopyButton, Refusal, Sheet, useLoad, useTask } from "../../kit";
import { WhoCanReach } from "../../table/invitation";
import { useScreen } from "./context";

const LOOK_EVERY = 2000;

export function ShareSheet() {
  const { live, show } = useScreen();
  const at = { path: { table_id: live?.id ?? "" } };
  const loaded = useLoad("/api/tables/{table_id}/share", { ...at, every: LOOK_EVERY });
  const [changed, setChanged] = useState<SharedPlay>();
  const { run, error } = useTask();
  // Another player may withdraw the link, or make one, while this sheet is open.
  useEffect(() => setChanged((own) => (own?.url === loaded.data?.url ? own : undefined)), [loaded.data]);
  const shared = changed ?? loaded.data;
  const share = () => run(async () => setChanged(await api.post("/api/tables/{table_id}/share", at)));
  const withdraw = () =>
    run(async () => {
      await api.delete("/api/tables/{table_id}/share", at);
      setChanged(shared && { ...shared, url: null });
    });
  return (
    <Sheet title="Share the play" onClose={() => show(null)}>
      <div class="stack">
        <p>
          Anyone with the link can read the playscript
          {live?.table.in_class ? "" : ", with the players’ names"}. It does not lead to this table or its
          talk, and any player can withdraw it.
        </p>
        <Refusal error={error ?? loaded.error} />
        {shared?.url ? (
          <>
            <a class="share-link" href={shared.url} target="_blank" rel="noopener">
              {shared.url}
            </a>
            <div class="row">
              <CopyButton class="btn primary" text={shared.url}>
                Copy the link
              </CopyButton>
              <button type="button" class="btn danger" onClick={withdraw}>
                Withdraw it
              </button>
            </div>
            {shared.reach !== "internet" && <WhoCanReach reach={shared.reach} />}
          </>
        ) : (
          <button type="button" class="btn primary" disabled={!shared} onClick={share}>
            Make a link
          </button>
        )}
        {changed && !changed.url && <p role="status">The link is withdrawn, and no longer opens.</p>}
      </div>
    </Sheet>
  );
}
