import { withQuery } from "../lib/api.js";
import { boot } from "../lib/boot.js";
import { t } from "../lib/i18n.js";
import { html } from "../lib/view.js";
import { Acts } from "./admin/acts.js";
import { Health } from "./admin/health.js";
import { StuckMatches } from "./admin/matches.js";
import { Players } from "./admin/players.js";
import { Reports } from "./admin/reports.js";
import { Heading, Stamp, Tabs, loginAddress, startPage } from "./parts/frame.js";

/** @type {Record<string, unknown>} */
const PARTS = { health: Health, reports: Reports, players: Players, matches: StuckMatches, acts: Acts };

function Admin() {
  const asked = new URLSearchParams(location.search).get("part");
  const part = Object.keys(PARTS).find((each) => each === asked) ?? "health";
  /** @param {string} name */
  const address = (name) => withQuery("/admin", { part: name });
  return html`
    <${Heading} glyph="公" title=${t("title.admin")} lead=${t("admin.lead")} />
    <${Tabs} label=${t("title.admin")} here=${address(part)}
      links=${Object.keys(PARTS).map((name) => [address(name), t(`admin.part.${name}`)])} />
    <${PARTS[part]} />`;
}

function Refusal() {
  return html`
    <div class="stack lost">
      <${Stamp} glyph="停" hollow />
      <h1>${t("admin.refused")}</h1>
      <a class="button primary" href=${boot.me ? "/" : loginAddress()}>${boot.me ? t("error.home") : t("title.login")}</a>
    </div>`;
}

startPage(boot.params.admin ? Admin : Refusal);
