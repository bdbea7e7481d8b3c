// Shows in the tab's title that the table is waiting for this player.
import { useEffect } from "preact/hooks";
import type { TableView } from "../kit/game";
import { withdrawCall } from "./push";
import { awaitsMe } from "./votes";

function callFor(table: TableView): string | null {
  if (table.votes.some(awaitsMe)) return "Your vote";
  const waited = table.seats.some((seat) => seat.waiting && !seat.away && table.held.includes(seat.id));
  return waited && !table.paused && !table.room_paused ? "Your turn" : null;
}

export function useAttention(table: TableView, title: string): void {
  const call = callFor(table);
  useEffect(() => {
    const plain = `${title} · Revels`;
    document.title = call ? `● ${call} · ${title}` : plain;
    return () => {
      document.title = plain;
      if (call) withdrawCall(table.id);
    };
  }, [call, title, table.id]);
  useEffect(() => {
    const withdraw = () => withdrawCall(table.id);
    if (!document.hidden) withdraw();
    addEventListener("focus", withdraw);
    return () => removeEventListener("focus", withdraw);
  }, [table.id]);
}
