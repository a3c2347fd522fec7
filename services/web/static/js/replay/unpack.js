// A classic script that starts the offline file. A page opened from a disk may import no file,
// and iOS 15 has no import maps, so each packed module becomes a blob that imports other blobs.
addEventListener("DOMContentLoaded", async () => {
  /** @type {{entries: string[], modules: Record<string, string>}} */
  const { entries, modules } = JSON.parse(document.getElementById("pack")?.textContent ?? "{}");
  /** @type {Record<string, string>} */
  const addresses = {};
  /** @type {(name: string) => string} */
  const addressOf = (name) => {
    if (!(name in addresses)) {
      const source = modules[name].replace(/packed:([\w/.-]+\.js)/g, (_, other) => addressOf(other));
      addresses[name] = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    }
    return addresses[name];
  };
  const [viewer, game] = await Promise.all(entries.map((name) => import(addressOf(name))));
  viewer.start(game.page);
});
