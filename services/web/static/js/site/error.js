import { boot } from "../lib/boot.js";
import { t } from "../lib/i18n.js";
import { html } from "../lib/view.js";
import { Stamp, loginAddress, startPage } from "./parts/frame.js";

const RETRY_MS = 5000;
const { status, code } = boot.params;
const kind = status === 503 ? "away" : code === "not_a_watcher" ? "closed" : status < 500 ? "lost" : "broken";
const GLYPHS = { away: "候", closed: "门", lost: "迷", broken: "疑" };

if (kind === "away") setTimeout(() => location.reload(), RETRY_MS);

startPage(() => html`
  <div class="stack lost">
    <${Stamp} glyph=${GLYPHS[kind]} hollow />
    <h1>${t(`error.${kind}.title`)}</h1>
    <p class="muted">${t(`error.${kind}.text`)}</p>
    ${kind === "closed" && html`<a class="button" href=${loginAddress()}>${t("title.login")}</a>`}
    <a class="button primary" href="/">${t("error.home")}</a>
  </div>`);
