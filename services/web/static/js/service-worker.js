// Shows pushed notices, and a plain page where the server cannot be reached. It stores nothing.
// A classic script. The server puts `self.shiguan` in front of it.
(() => {
  /** @type {any} The checker knows only a page's globals. */
  const worker = self;
  /** @type {{offlinePage: string, icon: string, badge: string}} */
  const { offlinePage, icon, badge } = worker.shiguan;

  worker.addEventListener("install", (/** @type {any} */ event) => {
    worker.skipWaiting();
    // Where a browser can be told so, a page's own requests do not wait for this worker to start.
    const direct = ["cors", "no-cors", "same-origin"].map((requestMode) => ({ condition: { requestMode }, source: "network" }));
    event.waitUntil(event.addRoutes?.(direct).catch(() => {}));
  });

  worker.addEventListener("fetch", (/** @type {any} */ event) => {
    const { request } = event;
    if (request.mode !== "navigate" || new URL(request.url).pathname.startsWith("/api/")) return;
    const offline = () => new Response(offlinePage, { status: 503, headers: { "Content-Type": "text/html; charset=utf-8" } });
    event.respondWith(fetch(request).catch(offline));
  });

  worker.addEventListener("push", (/** @type {any} */ event) => {
    const { title, body, path, tag, language } = event.data.json();
    const options = { body, tag, lang: language, icon, badge, renotify: true, data: { path } };
    event.waitUntil(worker.registration.showNotification(title, options));
  });

  /** @param {string} path */
  async function show(path) {
    /** @type {{url: string, focus: () => Promise<unknown>}[]} */
    const windows = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
    const open = windows.find(({ url }) => new URL(url).pathname === path);
    await (open ? open.focus() : worker.clients.openWindow(path));
  }

  worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
    event.notification.close();
    event.waitUntil(show(event.notification.data.path));
  });
})();
