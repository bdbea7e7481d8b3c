// Phones show notifications only through a service worker. This one does nothing else.
self.addEventListener("notificationclick", (event) => {
  const address = event.notification.data;
  event.notification.close();
  event.waitUntil(
    self.clients.matchAll({ type: "window", includeUncontrolled: true }).then((windows) => {
      const table = windows.find(({ url }) => url.startsWith(address));
      return table ? table.focus() : self.clients.openWindow(address);
    }),
  );
});
self.addEventListener("install", () => self.skipWaiting());
