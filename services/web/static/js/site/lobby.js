import { withQuery } from "../lib/api.js";
import { t } from "../lib/i18n.js";
import { keepUpWebApp } from "../lib/push.js";
import { recall, remember } from "../lib/storage.js";
import { useLoad } from "../lib/tasks.js";
import { classes, html, useState } from "../lib/view.js";
import { CreateTable } from "./lobby/create.js";
import { PartySize, suggestedFor } from "./lobby/party.js";
import { Tables } from "./lobby/tables.js";
import { Loaded, startPage, toned, useQuery } from "./parts/frame.js";
import { GamePicker, gameOf, loadGames } from "./parts/games.js";
import { PlayNow } from "./parts/play.js";

/** @typedef {import("./parts/games.js").Game} Game */

const FAN = [["♠", "7", "ink"], ["♦", "2", "indigo"], ["♥", "Q", "seal"]];

/** @param {{glyphs: string}} props */
function Fan({ glyphs }) {
  return html`
    <div class="fan" aria-hidden="true" lang="zh-Hans">
      ${[...glyphs].map((glyph, index) => {
        const [suit, rank, tone] = FAN[index];
        return html`<div key=${glyph + index} class="fan-card" style=${toned(tone)} data-index="${rank}${suit}" data-glyph=${glyph} />`;
      })}
    </div>`;
}

/** @param {{games: Game[]}} props */
function Lobby({ games }) {
  const [game, setGame] = useState(gameOf(games, recall("game", null)));
  // A club's page leads here to open a table of its own.
  const [{ club = "" }, setQuery] = useQuery();
  const [creating, setCreating] = useState(Boolean(club));
  const stopCreating = () => {
    setCreating(false);
    setQuery({ club: "" });
  };
  const [people, setPeople] = useState(/** @type {number | null} */ (null));
  /** @type {(id: string, party?: number | null) => void} */
  const choose = (id, party = people) => {
    const chosen = gameOf(games, id);
    remember("game", id);
    setGame(chosen);
    setPeople(party && party <= chosen.max_seats ? party : null);
  };
  const inCompany = people !== null && people > 1;
  return html`
    <section class="hero">
      <div class="scenery"><div class="sun" /><div class="mountains" /></div>
      <div class="hero-words">
        <div class="choosing">
          <${PartySize} games=${games} value=${people}
            onChange=${(/** @type {number} */ party) => choose(suggestedFor(games, game, party).id, party)} />
          <${GamePicker} games=${games} value=${game.id} onChange=${choose} />
        </div>
        <h1>${t(`lobby.${game.id}.headline`)}</h1>
        <p class="pitch">
          ${t(`lobby.${game.id}.pitch`)}${" "}
          <a href=${withQuery("/learn", { game: game.id })}>${t("lobby.learn")}</a>
        </p>
        <${PlayNow} game=${game} secondary=${inCompany}>
          <button class=${classes("button", inCompany && "primary")} onClick=${() => setCreating(true)}>${t("create.title")}</button>
        <//>
      </div>
      <${Fan} glyphs=${t(`lobby.${game.id}.glyphs`)} />
    </section>
    <${Tables} games=${games} />
    ${creating && html`
      <${CreateTable} games=${games} game=${game} people=${people} club=${club} onGame=${choose} onClose=${stopCreating} />`}`;
}

keepUpWebApp();
startPage(() => html`
  <${Loaded} from=${useLoad(loadGames)}>${(/** @type {Game[]} */ games) => html`<${Lobby} games=${games} />`}<//>`);
