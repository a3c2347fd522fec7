import { get, withQuery } from "../lib/api.js";
import { boot } from "../lib/boot.js";
import { GroupChannel } from "../lib/group-channel.js";
import { t } from "../lib/i18n.js";
import { useLoad } from "../lib/tasks.js";
import { html } from "../lib/view.js";
import { Joining } from "./clubs/joining.js";
import { Members } from "./clubs/members.js";
import { Overview } from "./clubs/overview.js";
import { MembersOnly, REFRESH_MS, useTitle } from "./clubs/parts.js";
import { Results } from "./clubs/results.js";
import { Heading, Loaded, Tabs, startPage } from "./parts/frame.js";
import { loadGames } from "./parts/games.js";

/** @typedef {import("./clubs/parts.js").Club} Club */
/** @typedef {import("./parts/games.js").Game} Game */

/** @param {{club: Club}} props */
const GroupChat = ({ club }) => html`<div class="columns"><div class="panel"><${GroupChannel} path="/api/clubs/${club.id}/channel" /></div><div /></div>`;

const PARTS = { tables: Overview, results: Results, members: Members, chat: GroupChat };
const here = `/clubs/${encodeURIComponent(boot.params.club)}`;
const query = new URLSearchParams(location.search);

/** @returns {Promise<[Club, Game[]] | null>} Null for a stranger. */
async function loadClub() {
  /** @type {{id: string}[]} */
  const mine = boot.me ? (await get("/api/me/clubs")).clubs : [];
  return mine.some(({ id }) => id === boot.params.club) ? Promise.all([get(`/api${here}`), loadGames()]) : null;
}

/** @param {{club: Club, games: Game[], reload: () => void}} props */
function Clubhouse({ club, games, reload }) {
  useTitle(club.name);
  const parts = Object.entries(PARTS).filter(([name]) => name !== "chat" || club.organiser);
  const [part, Part] = parts.find(([name]) => name === query.get("part")) ?? parts[0];
  /** @param {string} name */
  const addressOf = (name) => withQuery(here, { part: name === parts[0][0] ? null : name });
  return html`
    <${Heading} glyph="会" title=${club.name} lead=${t("club.member_count", { n: club.members.length })} />
    <${Tabs} label=${t("club.parts")} here=${addressOf(part)} links=${parts.map(([name]) => [addressOf(name), t(`club.part.${name}`)])} />
    <${Part} club=${club} games=${games} reload=${reload} />`;
}

startPage(() => {
  const loading = useLoad(loadClub, [boot.me?.id], REFRESH_MS);
  const invite = query.get("invite");
  /** @param {[Club, Game[]] | null} loaded */
  const draw = (loaded) => {
    if (loaded) return html`<${Clubhouse} club=${loaded[0]} games=${loaded[1]} reload=${loading.reload} />`;
    return invite ? html`<${Joining} address=${here} invite=${invite} />` : html`<${MembersOnly} />`;
  };
  return html`<${Loaded} from=${loading}>${draw}<//>`;
});
