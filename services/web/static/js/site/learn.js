// A first lesson in each game. Its steps are the texts `learn.<game>.<number>`, and then its family's.
import { withQuery } from "../lib/api.js";
import { Problem } from "../lib/forms.js";
import { NEXT_MATCH, wishForGuide } from "../lib/guide-wish.js";
import { hasText, t } from "../lib/i18n.js";
import { word } from "../lib/phrases.js";
import { useAction, useLoad } from "../lib/tasks.js";
import { html } from "../lib/view.js";
import { Heading, Loaded, Stamp, startPage, toned, useQuery } from "./parts/frame.js";
import { GamePicker, gameOf, loadCatalog, loadGames, nameOf } from "./parts/games.js";
import { PlayNow, playBots } from "./parts/play.js";

/** @typedef {import("./parts/games.js").Game} Game */
/** @typedef {import("./parts/games.js").Catalog} Catalog */

const NUMERALS = "一二三四五六七八九";

/** @param {{catalog: Catalog}} props */
function Roles({ catalog }) {
  return catalog.roles.length > 0 && html`
    <ul class="plain roles">
      ${catalog.roles.map((role) => html`
        <li style=${toned(role)}>
          <${Stamp} small glyph=${catalog.texts[`name.${role}`].zh[0]} tone=${role} />
          <p><b>${nameOf(catalog, role)}</b><br />${word(catalog.texts, `text.${role}`)}</p>
        </li>`)}
    </ul>`;
}

/** @param {{game: Game}} props */
function Lesson({ game }) {
  const catalog = useLoad(() => loadCatalog(game.id)).data;
  const steps = [...new Set([game.id, game.family])]
    .flatMap((topic) => [...NUMERALS].map((_, index) => `learn.${topic}.${index + 1}`))
    .filter((key) => hasText(key));
  return html`
    <ol class="plain lesson">
      ${[...steps, "learn.table"].map((key, index) => html`
        <li>
          <${Stamp} small hollow glyph=${NUMERALS[index]} />
          <div class="stack tight">
            <h2>${t(key)}</h2>
            ${t(`${key}.text`).split("\n").map((paragraph) => html`<p>${paragraph}</p>`)}
            ${index === 0 && catalog && html`<${Roles} catalog=${catalog} />`}
          </div>
        </li>`)}
    </ol>`;
}

/** @param {{game: Game}} props */
function GuidedMatch({ game }) {
  const play = useAction(() => {
    wishForGuide(NEXT_MATCH);
    return playBots(game, "learners");
  });
  return html`
    <div class="note good row apart">
      <p>${t("learn.guided.about")}</p>
      <button type="button" class="button" aria-busy=${play.busy} onClick=${play.run}>${t("learn.guided")}</button>
    </div>
    <${Problem} error=${play.error} />`;
}

/** @param {{games: Game[]}} props */
function Lessons({ games }) {
  const [query, setQuery] = useQuery();
  const game = gameOf(games, query.game);
  return html`
    <${GamePicker} games=${games} value=${game.id} onChange=${(/** @type {string} */ id) => setQuery({ game: id })} />
    <${GuidedMatch} game=${game} />
    <div class="panel scroll stack">
      <${Lesson} key=${game.id} game=${game} />
      <${PlayNow} game=${game}>
        <a class="button" href=${withQuery("/rules", { game: game.id })}>${t("learn.cards")}</a>
      <//>
    </div>`;
}

startPage(() => html`
  <div class="stack reading">
    <${Heading} glyph="门" title=${t("title.learn")} lead=${t("learn.lead")} />
    <${Loaded} from=${useLoad(loadGames)}>${(/** @type {Game[]} */ games) => html`<${Lessons} games=${games} />`}<//>
  </div>`);
