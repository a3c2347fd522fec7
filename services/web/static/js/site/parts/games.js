// The games on offer and their words, each fetched once.
import { getOnce, withQuery } from "../../lib/api.js";
import { useId } from "../../lib/forms.js";
import { language, t } from "../../lib/i18n.js";
import { Likeness } from "../../lib/media.js";
import { word } from "../../lib/phrases.js";
import { html } from "../../lib/view.js";
import { toned } from "./frame.js";

/**
 * @typedef {object} OptionField
 * @property {string} name
 * @property {"one" | "many" | "number" | "flag" | "characters"} kind
 * @property {any} default
 * @property {string[]} choices
 * @property {number} low
 * @property {number} high
 */
/**
 * @typedef {object} Game
 * @property {string} id
 * @property {import("../../lib/phrases.js").Text} title
 * @property {string} family
 * @property {number[][]} partners
 * @property {import("../../lib/phrases.js").Texts} roles Their names, by id.
 * @property {string[]} left_out Characters that only others of its family have.
 * @property {number} min_seats
 * @property {number} max_seats
 * @property {number} default_seats
 * @property {OptionField[]} option_fields
 * @property {string[]} bot_kinds Weakest first.
 * @property {{id: string, title: import("../../lib/phrases.js").Text, packs: string[], suits: string | null}[]} pools
 */
/** @typedef {import("../../lib/search.js").Character} Character */
/** @typedef {{id: string, kind: string, reach: number, pack: string | null, family: string | null}} CardKind */
/**
 * @typedef {object} Catalog
 * @property {import("../../lib/phrases.js").Texts} texts
 * @property {Character[]} characters
 * @property {CardKind[]} cards
 * @property {import("../../lib/search.js").Pack[]} packs
 * @property {string[]} roles
 * @property {{id: string, traits?: string[]}[]} skills
 */

/** @returns {Promise<Game[]>} */
export async function loadGames() {
  return (await getOnce("/api/games")).games;
}

/**
 * @param {string} game
 * @param {{match?: string, lean?: string}} [query] A `match` for the cards of the deck that it was played with.
 * @returns {Promise<Catalog>}
 */
export function loadCatalog(game, query = { lean: language }) {
  return getOnce(withQuery(`/api/games/${game}/catalog`, query));
}

/**
 * The options that choose the pool for these people, if the game has one.
 * @type {(game: Game, people: "most" | "learners") => {packs?: string[]}}
 */
export const poolFor = ({ pools }, people) => ({ packs: pools.find(({ suits }) => suits === people)?.packs });

/**
 * The game with this id, or else the first.
 * @param {Game[]} games
 * @param {string | null | undefined} id
 */
export function gameOf(games, id) {
  return games.find((game) => game.id === id) ?? games[0];
}

/** @type {(games: Game[], game: Game) => Game[]} The first has all that the family shares. */
export const familyOf = (games, { family }) => games.filter((each) => each.family === family);

/** @type {(games: Game[]) => Game[][]} */
export const familiesIn = (games) => games.map((game) => familyOf(games, game)).filter(([first], index) => first === games[index]);

/** @type {(games: Game[], id: string) => string} */
export const titleOf = (games, id) => gameOf(games, id).title[language];

/** @type {(catalog: Catalog, id: string) => string} */
export const nameOf = (catalog, id) => word(catalog.texts, `name.${id}`);

/**
 * A record may outlive its character's pack or deck.
 * @type {(catalog: Catalog, id: string, formerNames?: import("../../lib/phrases.js").Texts) => string}
 */
export const characterName = (catalog, id, formerNames) => (catalog.texts[`character.${id}`] ?? formerNames?.[id])?.[language] ?? id;

/**
 * One choice among all the games. A family's modes are joined under its name, so that they fit a phone's width.
 * @param {{games: Game[], value: string, onChange: (id: string) => void}} props
 */
export function GamePicker({ games, value, onChange }) {
  const name = useId();
  return html`
    <div class="games segmented" role="radiogroup" aria-label=${t("site.game")}>
      ${familiesIn(games).map((modes) => html`
        <fieldset>
          ${modes.length > 1 && html`<legend class="label">${t(`family.${modes[0].family}`)}</legend>`}
          <div class="chips">
            ${modes.map(({ id }) => html`
              <label class="chip">
                <input type="radio" name=${name} value=${id} checked=${id === value} onChange=${() => onChange(id)} />
                <span>${t(`game.${id}`)}</span>
              </label>`)}
          </div>
        </fieldset>`)}
    </div>`;
}

/**
 * A character's picture, small, in their kingdom's colour.
 * @param {{catalog: Catalog, id: string | null}} props
 */
export function Cameo({ catalog, id }) {
  const faction = catalog.characters.find((each) => each.id === id)?.faction;
  return html`<span class="cameo" style=${toned(faction ?? "teal")}><${Likeness} of=${id} /></span>`;
}
