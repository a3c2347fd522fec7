// Every character and card of a game, from its catalog.
import { Chips } from "../lib/forms.js";
import { language, t } from "../lib/i18n.js";
import { word } from "../lib/phrases.js";
import { useLoad } from "../lib/tasks.js";
import { html } from "../lib/view.js";
import { Heading, Loaded, Section, startPage, toned, useQuery } from "./parts/frame.js";
import { GamePicker, gameOf, loadCatalog, loadGames, nameOf } from "./parts/games.js";

/** @typedef {import("./parts/games.js").Game} Game */
/** @typedef {import("./parts/games.js").Catalog} Catalog */

/** @param {{catalog: Catalog, name: string, tone: string | null, facts: unknown, pack: string | null, children: unknown}} props */
function Plaque({ catalog, name, tone, facts, pack, children }) {
  const { texts } = catalog;
  return html`
    <li class="plaque" style=${toned(tone)}>
      <div class="banner" aria-hidden="true" lang="zh-Hans">${texts[name].zh}</div>
      <div class="stack tight">
        <div class="row">
          <h3>${texts[name][language]}</h3>
          ${facts}
          ${pack && html`<span class="muted small pack">${word(texts, `option.packs.${pack}`)}</span>`}
        </div>
        ${children}
      </div>
    </li>`;
}

/** @param {{catalog: Catalog, character: import("./parts/games.js").Character}} props */
function CharacterPlaque({ catalog, character: { id, hp, skills, gains, faction, pack } }) {
  const beads = html`
    <span class="beads" role="img" aria-label=${t("rules.hp", { n: hp })} title=${t("rules.hp", { n: hp })}>
      ${Array.from({ length: hp }, () => html`<i />`)}
    </span>`;
  return html`
    <${Plaque} catalog=${catalog} name="character.${id}" tone=${faction ?? "teal"} facts=${beads} pack=${pack}>
      ${`text.${id}` in catalog.texts && html`<p class="muted">${word(catalog.texts, `text.${id}`)}</p>`}
      ${[...skills, ...gains].map((skill) => html`
        <p>
          <b>${nameOf(catalog, skill)}</b>
          ${gains.includes(skill) && html`<span class="muted">${t("rules.gained")}</span>`}
          ${" "}${word(catalog.texts, `text.${skill}`)}
        </p>`)}
    <//>`;
}

/** @param {{catalog: Catalog, card: import("./parts/games.js").CardKind}} props */
function CardPlaque({ catalog, card: { id, reach, pack } }) {
  const range = reach > 0 && html`<span class="tag">${t("rules.reach", { n: reach })}</span>`;
  return html`
    <${Plaque} catalog=${catalog} name="name.${id}" tone="gold" facts=${range} pack=${pack}>
      <p>${word(catalog.texts, `text.${id}`)}</p>
    <//>`;
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => string} titleOf
 * @param {(item: T) => unknown} draw
 */
function grouped(items, titleOf, draw) {
  return [...new Set(items.map(titleOf))].map((title) => html`
    <${Section} title=${title}>
      <ul class="plain plaques">${items.filter((item) => titleOf(item) === title).map(draw)}</ul>
    <//>`);
}

/** @param {{catalog: Catalog, part: string, search: string}} props */
function Entries({ catalog, part, search }) {
  /** @type {(text: string) => string} */
  const plain = (text) => text.toLowerCase().replace(/\s/g, "");
  /** Either language finds it. @type {(keys: string[]) => boolean} */
  const found = (keys) =>
    keys.some((key) => Object.values(catalog.texts[key] ?? {}).some((text) => plain(text).includes(plain(search))));
  /** @type {(id: string) => string[]} */
  const wordsOf = (id) => [`name.${id}`, `text.${id}`];
  const characters = catalog.characters.filter(({ id, skills, gains }) =>
    search ? found([`character.${id}`, ...[...skills, ...gains].flatMap(wordsOf)]) : part === "characters");
  const cards = catalog.cards.filter(({ id }) => (search ? found(wordsOf(id)) : part === "cards"));
  if (!characters.length && !cards.length) return html`<p class="empty">${t("rules.none")}</p>`;
  return html`
    ${grouped(characters, ({ faction }) => (faction ? nameOf(catalog, faction) : t("rules.characters")),
      (character) => html`<${CharacterPlaque} catalog=${catalog} character=${character} />`)}
    ${grouped(cards, ({ kind }) => nameOf(catalog, kind), (card) => html`<${CardPlaque} catalog=${catalog} card=${card} />`)}`;
}

/** @param {{games: Game[]}} props */
function Reference({ games }) {
  const [query, setQuery] = useQuery();
  const game = gameOf(games, query.game).id;
  const catalog = useLoad(() => loadCatalog(game), [game]);
  const part = query.part === "cards" ? "cards" : "characters";
  const search = query.search ?? "";
  /** @param {{currentTarget: HTMLInputElement}} event */
  const onSearch = (event) => setQuery({ search: event.currentTarget.value });
  return html`
    <div class="row finder">
      <${GamePicker} games=${games} value=${game} onChange=${(/** @type {string} */ id) => setQuery({ game: id })} />
      <${Chips} unlabelled label=${t("rules.part")} value=${search ? null : part}
        choices=${[["characters", t("rules.characters")], ["cards", t("rules.cards")]]}
        onChange=${(/** @type {string} */ part) => setQuery({ part, search: "" })} />
      <input class="input" type="search" value=${search} onInput=${onSearch}
        placeholder=${t("rules.search")} aria-label=${t("rules.search")} />
    </div>
    <${Loaded} from=${catalog}>
      ${(/** @type {Catalog} */ loaded) => html`<${Entries} catalog=${loaded} part=${part} search=${search} />`}
    <//>`;
}

startPage(() => html`
  <${Heading} glyph="鉴" title=${t("title.rules")} lead=${t("rules.lead")} />
  <${Loaded} from=${useLoad(loadGames)}>${(/** @type {Game[]} */ games) => html`<${Reference} games=${games} />`}<//>`);
