// A seat has one owner, whose rejoin link lends it to another device.
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { LinkedSeat } from "../api.gen";
import { api, Empty, go, Refusal, Sheet, secretInAddress, toast, useTask, Waiting } from "../kit";
import type { Live } from "../kit/game";
import { Bar } from "./bar";
import { type Link, LinkCard } from "./invitation";

export const shownName = ({ table }: Live): string =>
  table.seats.find((seat) => seat.id === table.seat)?.name ?? "";

export function RejoinLink({ live, children }: { live: Live; children?: ComponentChildren }) {
  const [link, setLink] = useState<Link>();
  const { run, error } = useTask();
  useEffect(() => {
    run(async () => setLink(await api.post("/api/tables/{table_id}/link", live.asSeat)));
  }, []);
  return (
    <div class="stack">
      <p>
        Whoever opens this link plays as <bdi>{shownName(live)}</bdi>. Scan it with another phone, or keep it
        in case you lose this one.
      </p>
      {link ? <LinkCard link={link} what="rejoin link" /> : !error && <Waiting>Cutting a key…</Waiting>}
      <Refusal error={error} />
      {link && children}
    </div>
  );
}

/** For the borrower. `onDone` is called once this device's seats have changed. */
export function BorrowedSeat({ live, onDone }: { live: Live; onDone(): void }) {
  const { run, error } = useTask();
  const { held, borrowed, in_class } = live.table;
  const name = shownName(live);
  const handBack = async () => {
    await api.delete("/api/tables/{table_id}/rejoin", live.asSeat);
    if (held.length === 1) go("");
    else onDone();
  };
  const keep = async () => {
    await api.put("/api/tables/{table_id}/owner", live.asSeat);
    toast("The seat is this device’s alone.");
    onDone();
  };
  return (
    <div class="stack">
      <p>
        This device plays <bdi>{name}</bdi>’s seat by its rejoin link. The seat and its games belong to the
        device that took it.
      </p>
      <button type="button" class="btn primary" onClick={() => run(handBack)}>
        Hand it back
      </button>
      {!in_class && held.length === borrowed.length && (
        <>
          <p>
            If you are <bdi>{name}</bdi> and that device is lost, move the seat here. Every other device and
            link loses it.
          </p>
          <button type="button" class="btn" onClick={() => run(keep)}>
            Move it to this device
          </button>
        </>
      )}
      <Refusal error={error} />
    </div>
  );
}

/** Shows its children, but first asks whether to borrow the seat if the page was opened by a rejoin link. */
export function Borrowing({ id, children }: { id: string; children: ComponentChildren }) {
  const [token, setToken] = useState(() => secretInAddress("rejoin"));
  const [offer, setOffer] = useState<LinkedSeat>();
  const { run, busy, error } = useTask();
  const call = { path: { table_id: id }, body: { token: token ?? "" } };
  const finish = (state: object | null = null) => {
    history.replaceState(state, "", location.pathname);
    setToken(undefined);
  };
  const borrow = async () => finish({ seat: (await api.post("/api/tables/{table_id}/rejoin", call)).seat });
  const preview = async () => {
    const found = await api.post("/api/tables/{table_id}/rejoin/preview", call);
    if (found.held) await borrow();
    else setOffer(found);
  };
  useEffect(() => {
    if (token) run(preview);
    addEventListener("hashchange", () => secretInAddress("rejoin") && location.reload());
  }, []);
  useEffect(() => {
    if (!error?.final) return;
    finish();
    toast(error);
  }, [error]);
  if (!token) return <>{children}</>;
  return (
    <>
      <Bar title="Revels" />
      {offer ? (
        <Sheet title={`Play as ${offer.name} here?`} onClose={() => finish()}>
          <div class="stack">
            <p>
              This link lends <bdi>{offer.name}</bdi>’s seat{offer.part && `, as ${offer.part},`} to this
              device{offer.seated && ", beside your own"}. You can hand it back from the table’s menu.
            </p>
            <Refusal error={error} />
            <div class="row">
              <button type="button" class="btn primary" aria-busy={busy} onClick={() => run(borrow)}>
                Play as {offer.name}
              </button>
              <button type="button" class="btn" data-focus onClick={() => finish()}>
                Cancel
              </button>
            </div>
          </div>
        </Sheet>
      ) : error ? (
        <Empty title="That link could not be checked">
          <Refusal error={error} />
          <button type="button" class="btn primary" onClick={() => run(preview)}>
            Try again
          </button>
        </Empty>
      ) : (
        <Waiting>Finding your seat…</Waiting>
      )}
    </>
  );
}
