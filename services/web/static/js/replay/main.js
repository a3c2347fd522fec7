// The viewer on the server, which fetches one viewer's film at a time.
import { get, getOnce } from "../lib/api.js";
import { boot } from "../lib/boot.js";
import { language } from "../lib/i18n.js";
import { showPictures } from "../lib/media.js";
import { html, mount } from "../lib/view.js";
import { loadGame } from "../table/seam.js";
import { Branches } from "./branches.js";
import { OMNISCIENT } from "./film.js";
import { Replay } from "./viewer.js";

const path = `/matches/${encodeURIComponent(boot.params.match)}`;

/** @type {import("./film.js").Source} */
const source = {
  film: (viewer) => getOnce(`${path}/film?viewer=${viewer}`),
  page(game) {
    showPictures(game, boot.params.match);
    return loadGame(game);
  },
  beliefs: () => getOnce(`${path}/beliefs`),
  odds: () => getOnce(`/api${path}/odds`),
  why: (seq, viewer) => get(`/api${path}/why`, { seq, seat: viewer === OMNISCIENT ? null : viewer, lang: language }),
  summary: `${path}/summary`,
  Branches,
};

mount(() => html`<${Replay} source=${source} />`);
