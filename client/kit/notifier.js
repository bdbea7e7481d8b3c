// The service worker that shows calls to a turn. It does nothing else.
const address = (path) => new URL(`../${path}`, self.registration.scope).href;

/** A push service holds a call while a phone is off, and the player may have moved since on another device. */
async function isAnswered(table) {
  const reply = await fetch(address(`api/tables/${table}/calls`));
  return reply.ok ? !(await reply.json()).awaited : [401, 403, 404].includes(reply.status);
}

async function show({ title, body, table }) {
  const impatience = new Promise((resolve) => setTimeout(resolve, 3000, false));
  const answered = await Promise.race([isAnswered(table).catch(() => false), impatience]);
  // A browser ends the subscription of a site that is pushed to and shows nothing.
  await self.registration.showNotification(answered ? "Nothing is waiting for you" : title, {
    body,
    tag: table,
    data: address(`t/${table}`),
    renotify: !answered,
    silent: answered,
  });
  if (answered) for (const shown of await self.registration.getNotifications({ tag: table })) shown.close();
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
