// A general small enough for five to lie abreast on a phone.
import { t } from "../../lib/i18n.js";
import { classes, html } from "../../lib/view.js";
import { tip } from "../../table/tips.js";
import { Plate } from "./plate.js";
import { generalName, generalOf, nameOf, skillEntry } from "./words.js";

/** @typedef {import("./shapes.js").Catalog} Catalog */

/** @type {(catalog: Catalog, id: string) => import("../../table/tips.js").Entry[]} The name, and then each skill. */
export function generalEntries(catalog, id) {
  const { faction, hp = 0, skills = [] } = generalOf(catalog, id) ?? {};
  const note = [faction && nameOf(catalog, faction), t("sanguosha.max_hp", { hp })].filter(Boolean).join(" · ");
  return [{ title: generalName(catalog, id), note }, ...skills.map((skill) => skillEntry(catalog, skill))];
}

/**
 * Without a `control`, which makes it a button, a tap shows the general's skills.
 * @param {{id: string | null, catalog: Catalog, picked?: boolean, stamp?: string | number | false, control?: object}} props
 *   An `id` of null lies face down.
 */
export function Tile({ id, catalog, picked, stamp, control }) {
  const label = [id ? generalName(catalog, id) : t("sanguosha.unseen_general"), stamp].filter(Boolean).join(", ");
  const manner = control ? { type: "button", ...control } : { role: "img", tabindex: 0, "data-tip": id && tip(...generalEntries(catalog, id)) };
  return html`
    <${control ? "button" : "span"} class=${classes("tile", picked && "picked")} ...${manner} aria-label=${control ? undefined : label}>
      ${control && html`<span class="sr-only">${label}</span>`}
      ${id
        ? html`<${Plate} general=${id} kingdom=${generalOf(catalog, id)?.faction} catalog=${catalog} />`
        : html`<span class="sanguosha-card back" aria-hidden="true"><span class="seal" lang="zh">史</span></span>`}
      ${stamp && html`<b class="tile-stamp" aria-hidden="true">${stamp}</b>`}
    <//>`;
}
