import { useEffect, useState } from "preact/hooks";
import { toast } from "../kit";
import type { Live } from "../kit/game";
import { Connection, SHARED_SCREEN } from "./connection";
import { Outbox } from "./outbox";

/** The seat shown is kept in the page's history entry, so it outlives a reload and each tab has its own. */
const shownSeat = (): string | null =>
  new URLSearchParams(location.search).has("screen") ? SHARED_SCREEN : (history.state?.seat ?? null);

export function useTable(id: string) {
  const [, redraw] = useState(0);
  const [{ connection, outbox }] = useState(() => {
    const connection = new Connection(id, shownSeat(), () => redraw((n) => n + 1));
    return { connection, outbox: new Outbox(connection, toast) };
  });
  useEffect(() => connection.start(), [connection]);

  const { snapshot, presence, status } = connection;
  const seat = snapshot?.table.seat;
  useEffect(() => {
    if (seat) history.replaceState({ seat }, "");
  }, [seat]);

  const live: Live | null = snapshot && {
    id,
    table: snapshot.table,
    version: snapshot.version,
    presence,
    connected: status === "live",
    act: outbox.act,
    switchSeat: connection.switchSeat,
    typing: connection.typing,
    now: connection.now,
    at: { path: { table_id: id } },
    asSeat: connection.as(snapshot.table.seat),
  };
  return { connection, live, move: outbox.move };
}
