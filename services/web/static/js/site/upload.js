import { post } from "../lib/api.js";
import { Problem } from "../lib/forms.js";
import { t } from "../lib/i18n.js";
import { ensurePlayer } from "../lib/session.js";
import { useAction } from "../lib/tasks.js";
import { classes, html, useState } from "../lib/view.js";
import { Heading, Stamp, startPage } from "./parts/frame.js";
import { RecordTabs } from "./records/parts.js";

function Upload() {
  const [stored, setStored] = useState(/** @type {{id: string, created: boolean} | null} */ (null));
  const [hovering, setHovering] = useState(false);
  const send = useAction(async (/** @type {File} */ file) => {
    setStored(null);
    if (await ensurePlayer()) setStored(await post("/api/replays", file));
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
    <label class=${classes("drop", hovering && "hovering")}>
      <input type="file" onChange=${onFile} onDragEnter=${() => setHovering(true)} onDragLeave=${() => setHovering(false)} />
      <${Stamp} glyph="录" tone="ink-soft" hollow />
      <strong>${send.busy ? t("upload.checking") : t("upload.choose")}</strong>
      <span class="muted small">${t("upload.formats")}</span>
    </label>
    <${Problem} error=${send.error} />
    ${stored && html`
      <div class="note good row apart" role="status">
        <span>${stored.created ? t("upload.stored") : t("upload.known")}</span>
        <span class="row">
          <a class="button" href="/matches/${stored.id}/summary">${t("title.summary")}</a>
          <a class="button primary" href="/matches/${stored.id}/replay">${t("records.watch")}</a>
        </span>
      </div>`}
    <p class="muted small">${t("upload.effects")}</p>`;
}

startPage(Upload);
