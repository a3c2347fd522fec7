// A fork is a match that goes on from a moment of a finished one, its parent.
import { t } from "./i18n.js";
import { html } from "./view.js";

/**
 * @typedef {object} Fork
 * @property {string} parent
 * @property {number} at In the parent's log.
 * @property {boolean} shuffled
 * @property {number} inherited How many events are copies.
 * @property {number | null} begins In the fork's own log, once it is over.
 */

/** @type {(fork: Fork) => string} */
export const parentMoment = ({ parent, at }) => `/matches/${encodeURIComponent(parent)}/replay#at=${at}`;

/** @type {(match: string, seat: number) => string} The replay at that seat's last turn, with a word on playing on from it. */
export const secondChance = (match, seat) => `/matches/${encodeURIComponent(match)}/replay#seat=${seat}&retry=${seat}`;

/** @param {{fork: Fork | null, more?: string}} props */
export function ForkNote({ fork, more }) {
  return fork && html`
    <p class="note small">
      ${t(fork.shuffled ? "fork.about.shuffled" : "fork.about.kept")} ${more} <a href=${parentMoment(fork)}>${t("fork.parent")}</a>
    </p>`;
}

/** @param {{fork: Fork | null}} props It goes below a slip, which is itself a link. */
export function ParentLink({ fork }) {
  return fork && html`<a class="small parent-link" href=${parentMoment(fork)}>${t("fork.parent")}</a>`;
}
