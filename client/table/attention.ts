// Calls a player back to a table in another tab.
import { useEffect } from "preact/hooks";
import { stored, toast, useStored } from "../kit";
import type { TableView } from "../kit/game";
import { awaitsMe } from "./votes";

export const canNotify = (): boolean => isSecureContext && "Notification" in window;

export function useNotifications(): [boolean, (on: boolean) => void] {
  const [wanted, setWanted] = useStored("notify", false);
  const set = async (on: boolean) => {
    const allowed = on && (await Notification.requestPermission()) === "granted";
    if (on && !allowed) toast("This browser blocks notifications from Revels. Allow them in its settings.");
    setWanted(allowed);
  };
  return [wanted && canNotify() && Notification.permission === "granted", set];
}

function callFor(table: TableView): string | null {
  if (table.votes.some(awaitsMe)) return "Your vote";
  const waited = table.seats.some((seat) => seat.waiting && !seat.away && table.held.includes(seat.id));
  return waited && !table.paused ? "Your turn" : null;
}

function notify(call: string, title: string, tag: string): (() => void) | undefined {
  if (!stored("notify", false) || !canNotify() || Notification.permission !== "granted") return;
  try {
    const notice = new Notification(call, { body: title, tag });
    notice.onclick = () => {
      focus();
      notice.close();
    };
    return () => notice.close();
  } catch {
    // Android shows notifications only from a service worker.
    navigator.vibrate?.(200);
  }
}

export function useAttention(table: TableView, title: string): void {
  const call = callFor(table);
  useEffect(() => {
    const plain = `${title} · Revels`;
    document.title = call ? `● ${call} · ${title}` : plain;
    const withdraw = call && !document.hasFocus() ? notify(call, title, table.id) : undefined;
    return () => {
      document.title = plain;
      withdraw?.();
    };
  }, [call, title, table.id]);
}
