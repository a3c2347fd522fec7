// The link to a question and its answer.
import { Chips, Problem, TextField } from "../lib/forms.js";
import { t } from "../lib/i18n.js";
import { CopyField, LocalOnly, sharedAddress } from "../lib/share.js";
import { html, useState } from "../lib/view.js";
import { Dialog } from "../lib/widgets.js";
import { tailOf } from "./link.js";

/** Beyond this, some chat apps cut a message. */
const SAFE_LENGTH = 2000;

/** @param {{bench: import("./bench.js").Bench, played: import("./shapes.js").Played, part: string, onClose: () => void}} props */
export function ShareDialog({ bench, played, part: inView, onClose }) {
  const parts = ["table", "play", "trace", ...(played.comparable ? ["profiles"] : []), "text"];
  const [part, setPart] = useState(["play", "profiles"].includes(inView) ? inView : "trace");
  const table = bench.laid?.table ?? played.table;
  const link = sharedAddress() + tailOf(bench, part);
  return html`
    <${Dialog} title=${t("lab.share")} onClose=${onClose}>
      <div class="stack">
        <p>${t("lab.share.about")}</p>
        ${!bench.ruling && html`
          <${TextField} label=${t("lab.share.question")} value=${table.title} maxlength="200" placeholder=${t("lab.share.question.example")}
            onChange=${(/** @type {string} */ title) => bench.lay({ ...table, title }, true)} />`}
        <${Problem} error=${bench.stalled?.reason ?? bench.refusals.table} />
        <${Chips} label=${t("lab.share.part")} value=${part} onChange=${setPart} choices=${parts.map((name) => [name, t(`lab.part.${name}`)])} />
        <fieldset disabled=${bench.busy}><${CopyField} label=${t("lab.share.link")} value=${link} /></fieldset>
        ${bench.typed?.accepted === false && html`<p class="note small">${t("lab.share.draft")}</p>`}
        ${link.length > SAFE_LENGTH && html`<p class="note small">${t("lab.share.long", { n: link.length })}</p>`}
        <${LocalOnly} link=${link} />
      </div>
    <//>`;
}
