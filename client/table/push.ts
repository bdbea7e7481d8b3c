// This device's subscription to Web Push.
import { ApiError, api, pageData, url, useLoad, useTask } from "../kit";

const RARELY = 600_000;
const BLOCKED = "This browser blocks notifications from Revels. Allow them in its settings.";
const NO_SERVICE = "This browser could not reach its push service. Try another network or browser.";

export const canPush = (): boolean =>
  "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;

/** On an iPhone or iPad, only a site on the home screen has Web Push. */
export const needsHomeScreen = (): boolean =>
  isSecureContext && !canPush() && "standalone" in navigator && !navigator.standalone;

const script = () => url(pageData<{ notifier: string }>().notifier);

async function notifier(): Promise<ServiceWorkerRegistration> {
  const registration = await navigator.serviceWorker.register(script());
  const coming = registration.installing ?? registration.waiting;
  while (coming && !["activated", "redundant"].includes(coming.state)) {
    await new Promise((resolve) => coming.addEventListener("statechange", resolve, { once: true }));
  }
  return registration;
}

/** Afresh, since an old one may be another player's, or made for another server's key. */
async function newSubscription(key: string) {
  const { pushManager } = await notifier();
  await (await pushManager.getSubscription())?.unsubscribe();
  const bytes = Uint8Array.from(atob(key.replace(/-/g, "+").replace(/_/g, "/")), (c) => c.charCodeAt(0));
  const made = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: bytes });
  return made.toJSON() as { endpoint: string; keys: { p256dh: string; auth: string } };
}

/** `on` is undefined until it is known. */
export function usePush(table: string) {
  const { data } = useLoad("/api/you/push", { when: canPush(), every: RARELY });
  const { run, busy, error } = useTask();
  const subscribe = async (key: string) => {
    if ((await Notification.requestPermission()) !== "granted") throw new ApiError(BLOCKED);
    const { endpoint, keys } = await newSubscription(key).catch(() => {
      throw new ApiError(NO_SERVICE);
    });
    await api.put("/api/you/push", { body: { endpoint, keys, table } });
  };
  const set = (on: boolean) => run(() => (on && data ? subscribe(data.key) : api.delete("/api/you/push")));
  return { on: data?.subscribed && Notification.permission === "granted", set, busy, error };
}

/** Takes a table's call off the screen. */
export function withdrawCall(table: string): void {
  if (!canPush()) return;
  navigator.serviceWorker
    .getRegistration(script())
    .then(async (registration) => {
      for (const shown of (await registration?.getNotifications({ tag: table })) ?? []) shown.close();
    })
    .catch(() => {});
}
