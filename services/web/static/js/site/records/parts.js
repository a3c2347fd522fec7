// What the pages of finished matches share.
import { withQuery } from "../../lib/api.js";
import { boot } from "../../lib/boot.js";
import { language, t } from "../../lib/i18n.js";
import { html } from "../../lib/view.js";
import { Icon } from "../../lib/widgets.js";
import { Stamp, Tabs, playerAddress, toned } from "../parts/frame.js";
import { nameOf } from "../parts/games.js";

/** @typedef {"win" | "loss" | "draw" | "aborted"} Result */

/** @type {Record<Result, [glyph: string, tone: string]>} */
export const RESULTS = {
  win: ["胜", "seal"],
  loss: ["负", "ink-soft"],
  draw: ["和", "gold"],
  aborted: ["废", "ink-soft"],
};

export function RecordTabs() {
  const links = [
    ...(boot.me ? [[playerAddress(boot.me.name), t("records.mine")]] : []),
    ["/leaderboard", t("records.ranking")],
    ["/stats", t("title.stats")],
    ["/upload", t("records.upload")],
  ];
  // Browsers and the server escape a name in different ways.
  const here = boot.params.name && playerAddress(boot.params.name);
  return html`<${Tabs} label=${t("menu.records")} links=${links} here=${here} />`;
}

export const matchPath = `/matches/${encodeURIComponent(boot.params.match)}`;

export function MatchTabs() {
  const links = ["summary", "replay", "audit"].map((page) => [`${matchPath}/${page}`, t(`title.${page}`)]);
  return html`<${Tabs} label=${t("records.this_match")} links=${links} />`;
}

/** @param {{result: Result}} props */
export function ResultStamp({ result }) {
  const [glyph, tone] = RESULTS[result];
  return html`<${Stamp} small glyph=${glyph} tone=${tone} hollow=${result !== "win"} />`;
}

/** @param {{role: string | null, catalog: import("../parts/games.js").Catalog}} props */
export function RoleTag({ role, catalog }) {
  return role && html`<span class="tag" style=${toned(role)}>${nameOf(catalog, role)}</span>`;
}

/** @param {{rating: number | null, change: number | null}} props */
export function Rating({ rating, change }) {
  if (rating === null || change === null) return null;
  return html`
    <span class="small">
      ${t("records.rating_now", { rating: rating.toFixed(1) })}${" "}
      <b class=${change < 0 ? "fall" : "rise"}>${change < 0 ? "−" : "+"}${Math.abs(change).toFixed(1)}</b>
    </span>`;
}

/** @param {{path: string, query: Record<string, string | undefined>}} props */
export function CsvLink({ path, query }) {
  return html`
    <a class="button small" download href=${withQuery(path, { ...query, lang: language })}>
      <${Icon} name="download" />${t("records.csv")}
    </a>`;
}

/** @param {number} share From 0 to 1. */
export function percent(share) {
  return `${Math.round(share * 100)}%`;
}

/** @param {{figures: [label: string, value: string | number][]}} props */
export function Figures({ figures }) {
  return html`
    <dl class="panel figures">
      ${figures.map(([label, value]) => html`<div><dt>${label}</dt><dd>${value}</dd></div>`)}
    </dl>`;
}
