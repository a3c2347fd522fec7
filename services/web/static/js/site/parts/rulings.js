// The lab's rulings, as the reference links to them.
import { getOnce, withQuery } from "../../lib/api.js";
import { language, t } from "../../lib/i18n.js";
import { html } from "../../lib/view.js";

/** @typedef {import("../../lib/phrases.js").Text} Text */
/**
 * @typedef {object} Ruling
 * @property {string} id
 * @property {string} group
 * @property {string} game
 * @property {Text} question
 * @property {Text} answer
 * @property {number | null} example Its number among the timeline's worked examples.
 * @property {string[]} about The keys of its subjects' names.
 */
/**
 * @typedef {object} RulingList
 * @property {{id: string, name: Text}[]} groups
 * @property {Ruling[]} rulings
 * @property {import("../../lib/phrases.js").Texts} names
 * @property {import("../../lib/search.js").Readings} readings
 */

const LINKED = 3;

/** @type {() => Promise<RulingList>} */
export const loadRulings = () => getOnce("/api/scenarios/gallery");

/** @type {(id: string) => string} */
export const rulingAddress = (id) => withQuery("/lab", { ruling: id });

/**
 * Those whose question names it come before those that only touch on it.
 * @param {RulingList} list
 * @param {string} key
 */
export function rulingsAbout({ rulings, names }, key) {
  /** @type {(ruling: Ruling) => number} */
  const asksOfIt = ({ question }) => Number(question.zh.includes(names[key].zh));
  return rulings.filter(({ about }) => about.includes(key)).sort((a, b) => asksOfIt(b) - asksOfIt(a));
}

/**
 * The first few rulings on a character, card or skill, and a way into the lab in any case.
 * @param {{list?: RulingList, subject: string, name: string}} props `subject` is the key of its name.
 */
export function RulingLinks({ list, subject, name }) {
  const found = list ? rulingsAbout(list, subject) : [];
  const words = found.length > LINKED ? t("rules.rulings.all", { n: found.length }) : t("rules.rulings.lab");
  return html`
    <div class="ruling-links">
      ${found.length > 0 && html`
        <p class="muted" aria-hidden="true">${t("rules.rulings")}</p>
        <ul class="plain" aria-label=${t("rules.rulings.about", { name })}>
          ${found.slice(0, LINKED).map(({ id, question }) => html`<li><a href=${rulingAddress(id)}>${question[language]}</a></li>`)}
        </ul>`}
      <a class="to-lab" href=${withQuery("/lab", { about: subject.replace(/.*\./, "") })}>${words}<span class="sr-only">: ${name}</span></a>
    </div>`;
}
