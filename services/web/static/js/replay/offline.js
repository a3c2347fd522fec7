// The viewer inside replay.html, which has the whole match and no server.
import { boot } from "../lib/boot.js";
import { language, t } from "../lib/i18n.js";
import { html, mount } from "../lib/view.js";
import { Replay } from "./viewer.js";

/** @param {import("../table/seam.js").GamePage} page */
export function start(page) {
  const { film, beliefs, odds } = boot.params;
  document.documentElement.lang = language === "zh" ? "zh-Hans" : "en";
  document.title = `${t("title.replay")} · ${film.title[language]}`;
  /** @type {import("./film.js").Source} */
  const source = { film: async () => film, page: async () => page, beliefs: async () => beliefs, odds: async () => odds };
  mount(() => html`<${Replay} source=${source} />`);
}
