// Calls a player back to a table in another tab.
import { useEffect } from "preact/hooks";
import { pageData, stored, toast, url, useStored } from "../kit";
import type { TableView } from "../kit/game";
import { awaitsMe } from "./votes";

export const canNotify = (): boolean => "serviceWorker" in navigator && "Notification" in window;

const allowed = (): boolean => canNotify() && Notification.permission === "granted";

export function useNotifications(): [boolean, (on: boolean) => void] {
  const [wanted, setWanted] = useStored("notify", false);
  const set = async (on: boolean) => {
    const granted = on && (await Notification.requestPermission()) === "granted";
    if (on && !granted) toast("This browser blocks notifications from Revels. Allow them in its settings.");
    setWanted(granted);
  };
  return [wanted && allowed(), set];
}

function callFor(table: TableView): string | null {
  if (table.votes.some(awaitsMe)) return "Your vote";
  const waited = table.seats.some((seat) => seat.waiting && !seat.away && table.held.includes(seat.id));
  return waited && !table.paused && !table.room_paused ? "Your turn" : null;
}

async function notifier(): Promise<ServiceWorkerRegistration> {
  const registration = await navigator.serviceWorker.register(url(pageData<{ notifier: string }>().notifier));
  const coming = registration.installing ?? registration.waiting;
  while (!registration.active && coming?.state !== "redundant") {
    await new Promise((resolve) => coming?.addEventListener("statechange", resolve, { once: true }));
  }
  return registration;
}

/** Shows a notification, and gives the way to withdraw it. If either fails, the tab's title still shows the turn. */
function notify(call: string, body: string, tag: string): () => void {
  const shown = notifier().then(async (registration) => {
    await registration.showNotification(call, { body, tag, data: url(`t/${tag}`) });
    return registration;
  });
  shown.catch(() => {});
  return () =>
    shown
      .then((registration) => registration.getNotifications({ tag }))
      .then((notices) => notices.find(({ title }) => title === call)?.close())
      .catch(() => {});
}

export function useAttention(table: TableView, title: string): void {
  const call = callFor(table);
  useEffect(() => {
    const plain = `${title} · Revels`;
    document.title = call ? `● ${call} · ${title}` : plain;
    const unseen = call && stored("notify", false) && allowed() && !document.hasFocus();
    const withdraw = unseen ? notify(call, title, table.id) : undefined;
    return () => {
      document.title = plain;
      withdraw?.();
    };
  }, [call, title, table.id]);
}
