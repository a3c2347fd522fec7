import { language, t } from "../lib/i18n.js";
import { nextMatch, usePending } from "../lib/pending.js";
import { html } from "../lib/view.js";
import { Icon } from "../lib/widgets.js";

/** @typedef {import("./seam.js").Children} Children */

const GLYPHS = {
  log: "M6 4h12v16H6zM9 8.5h6M9 12h6M9 15.5h4",
  chat: "M4 5h16v11h-9l-4 4v-4H4z",
  orders: "M6 21V4M6 5h12l-3 4 3 4H6",
  menu: "M4 7h16M4 12h16M4 17h16",
};

/** @param {{panel: keyof typeof GLYPHS, count?: number, onOpen: (panel: string) => void}} props */
export function BarButton({ panel, count = 0, onOpen }) {
  return html`
    <button type="button" class="button quiet square" onClick=${() => onOpen(panel)}>
      <svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${GLYPHS[panel]} /></svg>
      <span class="caption">${t(`table.${panel}`)}</span>
      ${count > 0 && html`<span class="count">${count}</span>`}
    </button>`;
}

/** @param {{table: import("./match.js").Table, children: Children}} props */
export function TopBar({ table: { match, game }, children }) {
  const pending = usePending();
  const next = nextMatch(pending, match.id);
  const n = pending.filter(({ id }) => id !== match.id).length;
  const name = match.room.name ?? game.title[language];
  return html`
    <header class="top-bar">
      <a class="home" href="/" aria-label=${t("table.lobby")}><span class="seal" lang="zh">史</span></a>
      <h1><bdi>${match.room.fork ? t("fork.title", { name }) : name}</bdi></h1>
      ${next && html`
        <a class="button small next" href="/matches/${next.id}" aria-label=${t("table.next", { n })}>
          <span class="long">${t("table.next", { n })}</span><span class="short">${n}</span><${Icon} name="next" />
        </a>`}
      ${children}
    </header>`;
}
