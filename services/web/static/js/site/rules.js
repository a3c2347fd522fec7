// Every character, card and role of a game, from its catalog.
import { coverNames } from "../lib/brush.js";
import { Filters, Strongest, passes, possible } from "../lib/finder.js";
import { Chips } from "../lib/forms.js";
import { language, listOf, t } from "../lib/i18n.js";
import { Likeness, showPictures } from "../lib/media.js";
import { word } from "../lib/phrases.js";
import { FIT, folded, keysOfCard, keysOfCharacter, loadReadings, matcher, packsOf } from "../lib/search.js";
import { useLoad } from "../lib/tasks.js";
import { createContext, html, useContext, useEffect } from "../lib/view.js";
import { Heading, Loaded, Section, startPage, toned, useQuery } from "./parts/frame.js";
import { GamePicker, characterName, gameOf, loadCatalog, loadGames, nameOf } from "./parts/games.js";
import { RulingLinks, loadRulings } from "./parts/rulings.js";

/** @typedef {import("./parts/games.js").Game} Game */
/** @typedef {import("./parts/games.js").Catalog} Catalog */
/** @typedef {{part: string, title: string, keys: import("../lib/search.js").Keys, plaque: unknown}} Entry */

const Rulings = createContext(/** @type {import("./parts/rulings.js").RulingList | undefined} */ (undefined));

/** @param {{catalog: Catalog, name: string, tone: string | null, facts: unknown, packs: string[], picture?: unknown,
 *   children: unknown}} props */
function Plaque({ catalog, name, tone, facts, packs, picture, children }) {
  const { texts } = catalog;
  return html`
    <li class="plaque" style=${toned(tone)}>
      <div class="banner" aria-hidden="true" lang="zh-Hans">${texts[name].zh}</div>
      <div class="stack tight">
        <div class="plaque-head">
          <div class="row">
            <h3>${texts[name][language]}</h3>
            ${facts}
            ${packs.length > 0 && html`<span class="muted small pack">${listOf(packs.map((pack) => word(texts, `option.packs.${pack}`)))}</span>`}
          </div>
          ${picture}
        </div>
        ${children}
        <${RulingLinks} list=${useContext(Rulings)} subject=${name} name=${texts[name][language]} />
      </div>
    </li>`;
}

/** @param {{catalog: Catalog, character: import("./parts/games.js").Character}} props */
function CharacterPlaque({ catalog, character: { id, hp, skills, gains, faction } }) {
  const beads = html`
    <span class="beads" role="img" aria-label=${t("rules.hp", { n: hp })} title=${t("rules.hp", { n: hp })}>
      ${Array.from({ length: hp }, () => html`<i />`)}
    </span>
    <${Strongest} catalog=${catalog} id=${id} />`;
  return html`
    <${Plaque} catalog=${catalog} name="character.${id}" tone=${faction ?? "teal"} facts=${beads} packs=${packsOf(catalog, id)}
      picture=${html`<${Likeness} of=${id} />`}>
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
    <${Plaque} catalog=${catalog} name="name.${id}" tone="gold" facts=${range} packs=${pack ? [pack] : []}>
      <p>${word(catalog.texts, `text.${id}`)}</p>
    <//>`;
}

/** @type {(catalog: Catalog, ids: string[], title: string) => Entry[]} */
const roleEntries = (catalog, ids, title) => ids.map((id) => ({
  part: "roles",
  title,
  keys: { names: [`name.${id}`], groups: [], prose: [`text.${id}`] },
  plaque: html`
    <${Plaque} catalog=${catalog} name="name.${id}" tone=${id} packs=${[]}><p>${word(catalog.texts, `text.${id}`)}</p><//>`,
}));

/** @param {{catalog: Catalog, readings?: import("../lib/search.js").Readings, part: string | null, search: string,
 *   filter: import("../lib/finder.js").Filter}} props */
function Entries({ catalog, readings, part, search, filter }) {
  useEffect(() => coverNames(catalog), [catalog]);
  const roleSkills = catalog.skills.filter(({ traits }) => traits?.includes("role")).map(({ id }) => id);
  const roles = [...roleEntries(catalog, catalog.roles, t("rules.roles")), ...roleEntries(catalog, roleSkills, t("rules.role_skills"))];
  const entries = [
    ...catalog.characters.filter((each) => passes(catalog, each, filter)).map((character) => ({
      part: "characters",
      title: character.faction ? nameOf(catalog, character.faction) : t("rules.characters"),
      keys: keysOfCharacter(catalog, character),
      plaque: html`<${CharacterPlaque} catalog=${catalog} character=${character} />`,
    })),
    ...catalog.cards.filter(({ pack }) => part || (!filter.faction && (!filter.pack || pack === filter.pack))).map((card) => ({
      part: "cards",
      title: nameOf(catalog, card.kind),
      keys: keysOfCard(card),
      plaque: html`<${CardPlaque} catalog=${catalog} card=${card} />`,
    })),
    ...(part || (!filter.faction && !filter.pack) ? roles : []),
  ];
  const fitOf = matcher(search, catalog.texts, readings);
  const shown = part ? entries.filter((entry) => entry.part === part) : entries
    .map((entry) => ({ ...entry, fit: fitOf(entry.keys) }))
    .filter(({ fit }) => fit !== FIT.none)
    .sort((a, b) => a.fit - b.fit)
    .map((entry) => (entry.fit === FIT.mention ? { ...entry, title: t("rules.mentioned") } : entry));
  if (!shown.length) return html`<p class="empty">${t("rules.none")}</p>`;
  return [...new Set(shown.map(({ title }) => title))].map((title) => html`
    <${Section} title=${title}>
      <ul class="plain plaques">${shown.filter((entry) => entry.title === title).map(({ plaque }) => plaque)}</ul>
    <//>`);
}

/** @param {{games: Game[]}} props */
function Reference({ games }) {
  const [query, setQuery] = useQuery();
  const { id: game, roles, left_out: leftOut } = gameOf(games, query.game);
  const catalog = useLoad(() => loadCatalog(game, {}), [game]);
  useEffect(() => showPictures(game), [game]);
  const readings = useLoad(() => loadReadings(game), [game]).data;
  const rulings = useLoad(loadRulings).data;
  const search = query.search ?? "";
  const parts = ["characters", "cards", ...(Object.keys(roles).length ? ["roles"] : [])];
  const part = folded(search) ? null : parts.includes(query.part) ? query.part : parts[0];
  const filter = catalog.data ? possible(catalog.data, catalog.data.characters, query) : {};
  /** @param {{currentTarget: HTMLInputElement}} event */
  const onSearch = (event) => setQuery({ search: event.currentTarget.value });
  return html`
    <div class="row finder">
      <${GamePicker} games=${games} value=${game} onChange=${(/** @type {string} */ id) => setQuery({ game: id })} />
      <${Chips} unlabelled label=${t("rules.part")} value=${part}
        choices=${parts.map((each) => [each, t(`rules.${each}`)])}
        onChange=${(/** @type {string} */ part) => setQuery({ part, search: "" })} />
      <input class="input" type="search" value=${search} onInput=${onSearch}
        placeholder=${t("rules.search")} aria-label=${t("rules.search.label")} />
      ${catalog.data && (!part || part === "characters") && html`
        <div class="sifter"><${Filters} catalog=${catalog.data} characters=${catalog.data.characters} filter=${filter} onChange=${setQuery} /></div>`}
    </div>
    <${Loaded} from=${catalog}>
      ${(/** @type {Catalog} */ loaded) => html`
        ${leftOut.length > 0 && part !== "cards" && html`
          <p class="note">${t("rules.left_out", { names: listOf(leftOut.map((id) => characterName(loaded, id))) })}</p>`}
        <${Rulings.Provider} value=${rulings}>
          <${Entries} catalog=${loaded} readings=${readings} part=${part} search=${search} filter=${filter} />
        <//>`}
    <//>`;
}

startPage(() => html`
  <${Heading} glyph="鉴" title=${t("title.rules")} lead=${t("rules.lead")} />
  <${Loaded} from=${useLoad(loadGames)}>${(/** @type {Game[]} */ games) => html`<${Reference} games=${games} />`}<//>`);
