// What the pages of clubs and seasons share.
import { boot } from "../../lib/boot.js";
import { Confirm } from "../../lib/confirm.js";
import { t } from "../../lib/i18n.js";
import { dateTime } from "../../lib/time.js";
import { html, useEffect, useState } from "../../lib/view.js";
import { Stamp, loginAddress } from "../parts/frame.js";

/** @typedef {{id: string, name: string, organiser: boolean, joined_at: string}} Member */
/**
 * @typedef {object} ListedSeason
 * @property {string} id
 * @property {string} name
 * @property {"scheduled" | "running" | "finished"} status
 * @property {number} round
 * @property {number} rounds
 * @property {string} starts_at
 * @property {string} game
 * @property {number} seats
 */
/**
 * @typedef {object} Club
 * @property {string} id
 * @property {string} name
 * @property {string} invite
 * @property {boolean} organiser
 * @property {Member[]} members
 * @property {ListedSeason[]} seasons
 */
/** @typedef {Omit<import("../../lib/confirm.js").Question, "no">} Question */

export const MOST_LETTERS = 32;
export const REFRESH_MS = 8000;

/** @param {ListedSeason} season */
export function progressOf({ status, round, rounds, starts_at: at }) {
  if (status === "scheduled") return t("season.starts", { time: dateTime(at) });
  return status === "running" ? t("season.round_of", { n: round, of: rounds }) : t("season.finished");
}

/** @param {string} name It leads the tab's title, by which a visitor tells their clubs apart. */
export function useTitle(name) {
  useEffect(() => void (document.title = `${name} · ${t("site.name")}`), [name]);
}

/**
 * A way to ask before acting, and the dialog to draw meanwhile.
 * @param {() => void} onDone
 * @returns {[(question: Question) => void, unknown]}
 */
export function useQuestion(onDone) {
  const [question, ask] = useState(/** @type {Question | null} */ (null));
  const dialog = question && html`
    <${Confirm} ...${question} no=${t("club.never_mind")} act=${() => question.act().then(onDone)} onClose=${() => ask(null)} />`;
  return [ask, dialog];
}

export function MembersOnly() {
  return html`
    <div class="stack narrow lost">
      <${Stamp} glyph="会" />
      <h1>${t("club.members_only")}</h1>
      <p class="muted">${t("club.members_only.about")}</p>
      <a class="button" href=${boot.me ? "/clubs" : loginAddress()}>${boot.me ? t("clubs.mine") : t("title.login")}</a>
    </div>`;
}
