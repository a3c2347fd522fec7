// Words for what can be picked, what is to be picked next, and what has been.
import { hasText, listOf, t } from "../lib/i18n.js";
import { isAnswer, orderWords } from "../lib/order-words.js";
import { cardLabel, phraseText, word } from "../lib/phrases.js";

/** @typedef {import("./follow-ups.js").Step} Step */
/** @typedef {import("./match.js").Scene} Table */
/** @typedef {import("./seam.js").Card} Card */
/** @typedef {import("./seam.js").Catalog} Catalog */
/** @typedef {import("./seam.js").Option} Option */
/** @typedef {import("./seam.js").Prompt} Prompt */

/** @type {(catalog: Catalog, key: string, name: string) => string} */
const under = ({ texts }, key, name) => `${word(texts, key)}\u00A0· ${name}`;

/** @type {(option: Option, catalog: Catalog, name: string) => string} */
const bySkill = ({ do: deed, skill }, catalog, name) => (skill && skill !== deed ? under(catalog, `name.${skill}`, name) : name);

/** @type {(option: Option, catalog: Catalog) => string} What tells it from its skill's other ways. */
export function wayLabel({ do: deed, mode }, { texts }) {
  const keys = mode ? [`mode.${deed}.${mode}`, `character.${mode}`, `name.${mode}`] : [`name.${deed}`];
  return word(texts, keys.find((key) => key in texts) ?? keys[0]);
}

/** @type {(option: Option, catalog: Catalog, prompt: Prompt) => string} */
export function optionLabel(option, catalog, { kind, options }) {
  const { do: deed, mode, character, characters } = option;
  if (deed === "pass") return t("table.pass");
  if (characters?.length) return characters.map((id) => word(catalog.texts, `character.${id}`)).join(" → ");
  const way = wayLabel(option, catalog);
  if (character) return mode ? under(catalog, `character.${character}`, way) : word(catalog.texts, `character.${character}`);
  const amongOthers = kind === "play" || options.some((other) => ![deed, "pass"].includes(other.do));
  return mode && amongOthers && !(`character.${mode}` in catalog.texts) ? under(catalog, `name.${deed}`, way) : bySkill(option, catalog, way);
}

/** @type {(table: Table, prompt: Prompt) => string} */
export function passLabel({ match, page, catalog }, { kind, options, wants }) {
  if (wants && isAnswer(catalog, wants)) return orderWords(catalog, "table.pass", wants);
  const keys = [match.game, page.family, "table"].map((owner) => `${owner}.pass.${kind}`);
  return t(keys.find(hasText) ?? (options.length > 1 ? "table.pass" : "table.pass.only"));
}

/** @type {(table: Table, prompt: Prompt, ids: number[]) => (Card | undefined)[]} Nothing for an unseen card. */
function facesOf({ view }, { shown = [], behind = [] }, ids) {
  // Whatever a game calls the places in which a seat has cards.
  const known = [...shown, ...behind, ...view.seats.flatMap((seat) => Object.values(seat).flat())];
  return ids.map((id) => known.find((each) => each?.id === id));
}

/** @type {(table: Table, faces: (Card | undefined)[]) => string} */
const cardNames = ({ catalog }, faces) =>
  listOf(faces.map((card) => (card ? cardLabel(card, catalog.texts) : t("table.pick.unseen")))) || t("table.pick.no_cards");

/** @type {(table: Table, what: string, seats: number[]) => string} */
const aimed = ({ seatName }, what, seats) => (seats.length ? `${what} → ${listOf(seats.map(seatName))}` : what);

/**
 * An answer with all of its picks.
 * @param {Table} table
 * @param {Step} step
 */
export function answerWords(table, { prompt, choice }) {
  const option = prompt.options[choice.option];
  if (option.do === "pass") return passLabel(table, prompt);
  const label = optionLabel(option, table.catalog, prompt);
  if (!option.cards) return aimed(table, label, choice.targets);
  const faces = facesOf(table, prompt, choice.cards);
  const cards = cardNames(table, faces);
  // A card that is used as itself is named once.
  const itself = !option.mode && faces.length === 1 && faces[0]?.name === option.do;
  const words = itself ? bySkill(option, table.catalog, cards) : t("table.pick.with", { label, cards });
  return aimed(table, words, choice.targets);
}

/** @type {(table: Table, first: Step, second: Step) => string} An action of two steps with all of its picks. */
export function bothWords(table, first, { prompt, choice }) {
  const then = choice.cards.length ? cardNames(table, facesOf(table, prompt, choice.cards)) : listOf(choice.targets.map(table.seatName));
  return t("table.pick.both", { first: answerWords(table, first), then });
}

/** @type {(table: Table, first: Step, second: Step) => string} What it will do, if the game has a sentence for that. */
function wholeWords(table, first, second) {
  const { texts } = table.catalog;
  const phrase = { key: `pick.${second.prompt.options[0].do}.whole`, source: first.choice.targets[0], on: second.choice.targets[0] };
  return phrase.key in texts ? phraseText(phrase, texts, table.seatName) : bothWords(table, first, second);
}

/**
 * What to pick next and what for, or what Confirm will do.
 * @param {Table} table
 * @param {import("./use-picking.js").Answering} picking
 */
export function guidance(table, { prompt, draft, first }) {
  const { action, actions, choice, wanted, selection, targets } = draft;
  if (first && choice) return wholeWords(table, first, { prompt, choice });
  if (!actions.length) return prompt.kind === "play" ? "" : t("table.pick.nothing");
  if (draft.undecided.some(({ bare, menu, sample }) => !bare || menu || sample.character)) return t("table.pick.way");
  if (!action) return actions.some(({ byCard }) => byCard) ? t("table.pick.any") : "";
  const { catalog, seatName } = table;
  const { do: deed, skill, mode } = action.sample;
  const label = optionLabel(action.sample, catalog, prompt);
  const ready = targets.length ? aimed(table, label, targets) : t("table.pick.ready", { label });
  if (!wanted) return ready;

  const { what, min, max } = wanted;
  if (!max) return t("table.pick.nothing");
  const key = [`${deed}.${mode}`, skill, deed].map((id) => `pick.${id}.${what}`).find((each) => each in catalog.texts);
  // A follow-up's own question says what it is for.
  const purpose = key && !first ? word(catalog.texts, key) : "";
  const picked = (what === "targets" ? targets : selection.cards).length;
  if (choice && picked >= max) {
    const names = what === "targets" ? listOf(targets.map(seatName)) : cardNames(table, facesOf(table, prompt, selection.cards));
    if (what === "cards" && action.options.length > 1 && actions.length === 1) return t("table.pick.or_change");
    return purpose && action.sample.then ? t("table.pick.step", { label: purpose, step: names }) : ready;
  }
  const wish = purpose || t(`table.pick.${what}${min === max ? "" : min ? "_between" : "_up_to"}`, { n: max, min });
  const step = max > 1 ? t("table.pick.progress", { wish, picked }) : wish;
  if (first) return t("table.pick.second", { step });
  return actions.length > 1 || skill ? t("table.pick.step", { label, step }) : step;
}
