// What the pages of finished matches share.
import { withQuery } from "../../lib/api.js";
import { boot } from "../../lib/boot.js";
import { Problem } from "../../lib/forms.js";
import { language, t } from "../../lib/i18n.js";
import { useAction, useLoad } from "../../lib/tasks.js";
import { html, useState } from "../../lib/view.js";
import { Icon } from "../../lib/widgets.js";
import { Loaded, Stamp, Tabs, playerAddress, toned } from "../parts/frame.js";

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
    ...(boot.me ? [[playerAddress(boot.me), t("records.mine")]] : []),
    ["/leaderboard", t("records.ranking")],
    ["/stats", t("title.stats")],
    ["/upload", t("records.upload")],
  ];
  const here = boot.me && boot.params.name === boot.me.name ? links[0][0] : undefined;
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

/** @param {{role: string | null, game: import("../parts/games.js").Game}} props */
export function RoleTag({ role, game }) {
  return role && html`<span class="tag" style=${toned(role)}>${game.roles[role][language]}</span>`;
}

const HONOURS = [["甲", "seal"], ["乙", "gold"], ["丙", "jade"]];

/** @param {{rank: number}} props */
export function Rank({ rank }) {
  if (rank > HONOURS.length) return rank;
  const [glyph, tone] = HONOURS[rank - 1];
  return html`<${Stamp} small glyph=${glyph} tone=${tone} /><span class="sr-only">${rank}</span>`;
}

/** @param {{by: number, digits?: number}} props */
export function Change({ by, digits = 0 }) {
  return by === 0 ? "0" : html`<b class=${by < 0 ? "fall" : "rise"}>${by < 0 ? "−" : "+"}${Math.abs(by).toFixed(digits)}</b>`;
}

/** @param {{score: number}} props */
export function Score({ score }) {
  return html`<span class="small score">${t("records.score")} <${Change} by=${score} /></span>`;
}

/** @param {{rating: number | null, change: number | null}} props */
export function Rating({ rating, change }) {
  if (rating === null || change === null) return null;
  return html`
    <span class="small">
      ${t("records.rating_now", { rating: rating.toFixed(1) })}${" "}
      <${Change} by=${change} digits=${1} />
    </span>`;
}

/**
 * The server names the file. A bare `download` would be set to "true", which is a name too.
 * @param {{href: string, kind: string, children: unknown}} props
 */
export function Download({ href, kind, children }) {
  return html`<a class=${kind} download="" href=${href}><${Icon} name="download" />${children}</a>`;
}

/** @param {{path: string, query: Record<string, string | undefined>}} props */
export function CsvLink({ path, query }) {
  return html`<${Download} kind="button small" href=${withQuery(path, { ...query, lang: language })}>${t("records.csv")}<//>`;
}

/**
 * A list that the server gives a page at a time, newest first.
 * @template Page
 * @param {{load: (cursor?: string) => Promise<Page & {next: string | null}>, slips: (page: Page) => unknown[],
 *   none: string}} props
 */
export function PagedSlips({ load, slips, none }) {
  const first = useLoad(load);
  const [later, setLater] = useState(/** @type {(Page & {next: string | null})[]} */ ([]));
  const more = useAction(async (/** @type {string} */ cursor) => setLater([...later, await load(cursor)]));
  /** @param {(typeof later)[number]} page */
  const list = (page) => {
    const pages = [page, ...later];
    const [all, { next }] = [pages.flatMap(slips), pages[pages.length - 1]];
    if (!all.length) return html`<p class="empty">${none}</p>`;
    return html`
      <ol class="plain slips">${all}</ol>
      <${Problem} error=${more.error} />
      ${next && html`
        <button class="button" aria-busy=${more.busy} onClick=${() => more.run(next)}>${t("history.more")}</button>`}`;
  };
  return html`<div class="stack"><${Loaded} from=${first}>${list}<//></div>`;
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
