import { get, post } from "../lib/api.js";
import { boot } from "../lib/boot.js";
import { Problem } from "../lib/forms.js";
import { listOf, t } from "../lib/i18n.js";
import { ensurePlayer } from "../lib/session.js";
import { useAction } from "../lib/tasks.js";
import { dateTime } from "../lib/time.js";
import { classes, html, useState } from "../lib/view.js";
import { Heading, Section, Stamp, startPage } from "./parts/frame.js";
import { loadGames, titleOf } from "./parts/games.js";
import { PagedSlips, RecordTabs } from "./records/parts.js";

/** @typedef {{id: string, uploaded_at: string, game: string, players: string[]}} Uploaded */

/** @param {string} [cursor] */
async function loadUploads(cursor) {
  const [page, games] = await Promise.all([get("/api/replays", { cursor }), loadGames()]);
  return { ...page, games };
}

/** @param {{replays: Uploaded[], games: import("./parts/games.js").Game[]}} page */
const slipsOf = ({ replays, games }) => replays.map(({ id, uploaded_at: at, game, players }) => html`
  <li key=${id}>
    <a class="slip" href="/matches/${id}/summary">
      <${Stamp} small hollow glyph="录" tone="ink-soft" />
      <span class="slip-words">
        <strong>${titleOf(games, game)} · ${t("site.seats", { n: players.length })}</strong>
        <span class="muted small clip">${listOf(players)}</span>
        <span class="muted small clip">${t("upload.when", { time: dateTime(at) })}</span>
      </span>
    </a>
  </li>`);

function Upload() {
  const [uploads, setUploads] = useState(0);
  const [stored, setStored] = useState(/** @type {{id: string, created: boolean} | null} */ (null));
  const [hovering, setHovering] = useState(false);
  const send = useAction(async (/** @type {File} */ file) => {
    setStored(null);
    if (!(await ensurePlayer())) return;
    setStored(await post("/api/replays", file));
    setUploads(uploads + 1);
  });
  /** @param {{currentTarget: HTMLInputElement}} event */
  const onFile = async ({ currentTarget: input }) => {
    setHovering(false);
    if (input.files?.length) await send.run(input.files[0]);
    input.value = ""; // So that the same file, once mended, can be chosen again.
  };
  return html`
    <${Heading} glyph="验" title=${t("title.upload")} lead=${t("upload.lead")} />
    <${RecordTabs} />
    <${Problem} error=${send.error} />
    ${stored && html`
      <div class="note good row apart" role="status">
        <span>${stored.created ? t("upload.stored") : t("upload.known")}</span>
        <span class="row">
          <a class="button" href="/matches/${stored.id}/summary">${t("title.summary")}</a>
          <a class="button primary" href="/matches/${stored.id}/replay">${t("records.watch")}</a>
        </span>
      </div>`}
    <label class=${classes("drop", hovering && "hovering")}>
      <input type="file" onChange=${onFile} onDragEnter=${() => setHovering(true)} onDragLeave=${() => setHovering(false)} />
      <${Stamp} glyph="录" tone="ink-soft" hollow />
      <strong>${send.busy ? t("upload.checking") : t("upload.choose")}</strong>
      <span class="muted small">${t("upload.formats")}</span>
    </label>
    <p class="muted small">${t("upload.effects")}</p>
    ${(boot.me || uploads > 0) && html`
      <${Section} title=${t("upload.mine")}>
        <${PagedSlips} key=${uploads} load=${loadUploads} slips=${slipsOf} none=${t("upload.none")} />
      <//>`}`;
}

startPage(Upload);
