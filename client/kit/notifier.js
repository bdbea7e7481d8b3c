// The service worker that shows calls to a turn. It does nothing else.
const address = (path) => new URL(`../${path}`, self.registration.scope).href;

/** A push service holds a call while a phone is off, and the player may have moved since on another device. */
async function isAnswered(table, rounds) {
  const reply = await fetch(address(rounds ? `api/tables/${rounds}/rounds` : `api/tables/${table}/calls`));
  if (!reply.ok) return [401, 403, 404].includes(reply.status);
  const { awaited, deals } = await reply.json();
  return rounds ? deals.at(-1).state !== "untried" : !awaited;
}

/** A call names either a `table`, or the series whose `rounds` have one more. */
async function show({ title, body, table, rounds }) {
  const tag = table ?? `${rounds}/rounds`;
  const impatience = new Promise((resolve) => setTimeout(resolve, 3000, false));
  const answered = await Promise.race([isAnswered(table, rounds).catch(() => false), impatience]);
  // A browser ends the subscription of a site that is pushed to and shows nothing.
  await self.registration.showNotification(answered ? "Nothing is waiting for you" : title, {
    body,
    tag,
    data: address(`t/${tag}`),
    renotify: !answered,
    silent: answered,
  });
  if (answered) for (const shown of await self.registration.getNotifications({ tag })) shown.close();
}

self.addEventListener("push", (event) => event.waitUntil(show(event.data.json())));

self.addEventListener("notificationclick", (event) => {
  const link = event.notification.data;
  event.notification.close();
  event.waitUntil(
    self.clients.matchAll({ type: "window", includeUncontrolled: true }).then((windows) => {
      const table = windows.find(({ url }) => url === link);
      return table ? table.focus() : self.clients.openWindow(link);
    }),
  );
});
self.addEventListener("install", () => self.skipWaiting());
