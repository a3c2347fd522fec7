// What every site page is made of.
import { showAddress } from "../../lib/address.js";
import { withQuery } from "../../lib/api.js";
import { boot } from "../../lib/boot.js";
import { Problem } from "../../lib/forms.js";
import { t } from "../../lib/i18n.js";
import { usePending } from "../../lib/pending.js";
import { Preferences } from "../../lib/preferences.js";
import { classes, html, mount, useLayoutEffect, useState } from "../../lib/view.js";
import { followVisitor } from "../../lib/visitor.js";
import { Icon } from "../../lib/widgets.js";

/** @typedef {import("../../lib/view.js").Children} Children */

/** @param {() => Children} page */
export function startPage(page) {
  const draw = () => {
    mount(Tools, "tools");
    mount(page);
  };
  draw();
  followVisitor(draw);
}

function Tools() {
  const pending = usePending();
  const { me } = boot;
  const label = me ? t("site.account_of", { name: me.name }) : t("title.login");
  return html`
    ${pending.length > 0 && html`
      <a class="button primary small waiting" href="/matches/${pending[0].id}">
        ${t("site.waiting", { n: pending.length })}
      </a>`}
    <${Preferences} />
    <a class=${classes("button quiet who", me && "known")} href=${me ? "/account" : loginAddress()} aria-label=${label}>
      <${Icon} name="person" /><span>${me ? me.name : label}</span>
    </a>`;
}

/** The login page, set to come back here. */
export function loginAddress() {
  const here = location.pathname + location.search;
  if (location.pathname === "/login") return here;
  return withQuery("/login", { next: here === "/" ? null : here });
}

/**
 * It leads to the same person whatever they are called by then, and whoever has their old name.
 * A deleted player has none, which leaves a link as plain text.
 * @param {{id: string, name: string}} player
 */
export function playerAddress({ id, name }) {
  return name === t("common.deleted") ? undefined : withQuery(`/players/${encodeURIComponent(name)}`, { id });
}

/**
 * A page's filters, kept in its address so that they survive a reload and can be shared.
 * @returns {[Record<string, string>, (changes: Record<string, string>) => void]}
 */
export function useQuery() {
  const [query, setQuery] = useState(Object.fromEntries(new URLSearchParams(location.search)));
  useLayoutEffect(() => showAddress(withQuery(location.pathname, query)), [query]);
  return [query, (changes) => setQuery((before) => ({ ...before, ...changes }))];
}

/**
 * The browser looks for the address's fragment before a part of the page has its data.
 * @param {string} id
 * @param {boolean} isLoaded
 */
export function useAnchor(id, isLoaded) {
  useLayoutEffect(() => {
    if (isLoaded && location.hash === `#${id}`) document.getElementById(id)?.scrollIntoView();
  }, [isLoaded]);
}

/**
 * A character cut as a seal. It is ornament: the words beside it say the same.
 * @param {{glyph: string, tone?: string, small?: boolean, hollow?: boolean}} props
 */
export function Stamp({ glyph, tone = "seal", small, hollow }) {
  const paste = tone === "seal" && !hollow;
  return html`<span class=${classes("stamp", small && "small", hollow && "hollow", paste && "paste")}
    style=${toned(paste ? "paste" : tone)} lang="zh-Hans" aria-hidden="true">${glyph}</span>`;
}

/** @param {string | null | undefined} tone A colour token, such as a role's or a kingdom's. */
export function toned(tone) {
  return { "--tone": `var(--${tone}, var(--ink-soft))` };
}

/** @param {{glyph: string, tone?: string, title: string, lead?: Children, children?: Children}} props */
export function Heading({ glyph, tone, title, lead, children }) {
  return html`
    <div class="heading">
      <${Stamp} glyph=${glyph} tone=${tone} />
      <div class="heading-words">
        <h1>${title}</h1>
        ${lead && html`<p class="muted">${lead}</p>`}
      </div>
      ${children}
    </div>`;
}

/** @param {{title: string, aside?: Children, children: Children}} props */
export function Section({ title, aside, children }) {
  return html`
    <section class="section">
      <div class="section-head"><h2>${title}</h2>${aside}</div>
      ${children}
    </section>`;
}

/**
 * @template T
 * @param {{from: import("../../lib/tasks.js").Loading<T>, children: (data: T) => Children}} props
 */
export function Loaded({ from: { data, error, stale, reload }, children }) {
  if (error && !stale) return html`<${Problem} error=${error} onRetry=${reload} />`;
  if (data === undefined) return html`<p class="loading" role="status">${t("common.loading")}</p>`;
  const warning = stale && html`
    <div class="note row apart" role="status">
      <span>${t("site.stale")} ${error}</span>
      <button type="button" class="button small" onClick=${reload}>${t("common.retry")}</button>
    </div>`;
  return html`${warning}${children(data)}`;
}

/**
 * A table on a sheet. It takes the focus, so that the keyboard can scroll it.
 * @param {{label: string, kind?: string, children: Children}} props
 */
export function Ledger({ label, kind, children }) {
  return html`
    <div class="panel ledger-scroll" role="group" aria-label=${label} tabindex="0">
      <table class=${classes("ledger", kind)}>${children}</table>
    </div>`;
}

/** @param {{label: string, links: [address: string, text: string][], here?: string}} props */
export function Tabs({ label, links, here = location.pathname }) {
  return html`
    <nav class="tabs" aria-label=${label}>
      ${links.map(([address, text]) => html`
        <a href=${address} aria-current=${address === here ? "page" : undefined}>${text}</a>`)}
    </nav>`;
}
