// The scenario as text: typed, pasted, uploaded and downloaded.
import { post } from "../lib/api.js";
import { Problem } from "../lib/forms.js";
import { t } from "../lib/i18n.js";
import { useAction } from "../lib/tasks.js";
import { html, useEffect, useRef } from "../lib/view.js";
import { Icon } from "../lib/widgets.js";
import { tailOf } from "./link.js";
import { Outcome, UndoRedo, Verdict } from "./steps.js";

/** A pause in typing after which the text is run. */
const PAUSE_MS = 900;
const LONGEST_NAME = 60;
/** A phone asks before it saves, and needs the file until then. */
const SAVING_MS = 60000;

/**
 * @param {string} text
 * @param {string} title
 */
function download(text, title) {
  const name = [...title.replace(/[^\p{L}\p{N}]+/gu, " ").trim()].slice(0, LONGEST_NAME).join("").replaceAll(" ", "-");
  const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
  Object.assign(document.createElement("a"), { href, download: `${name || "scenario"}.toml` }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}

/** @param {import("./workspace.js").PartProps} props */
export function TextPart({ bench, wide, onPart, go }) {
  const { played, typed, refusals } = bench;
  const text = typed?.text ?? bench.text;
  const isDraft = typed !== null && !typed.accepted;
  const pause = useRef(0);
  const run = () => {
    clearTimeout(pause.current);
    pause.current = 0;
    bench.runTyped();
  };
  useEffect(() => () => pause.current && run(), []);
  /** @param {InputEvent & {currentTarget: HTMLTextAreaElement}} event */
  const onInput = (event) => {
    bench.type(event.currentTarget.value);
    clearTimeout(pause.current);
    pause.current = setTimeout(run, PAUSE_MS);
  };
  // A file opens as a scenario of its own, so that it overwrites nothing.
  const upload = useAction(async (/** @type {File} */ file) => go(tailOf(await post("/api/scenarios/text", file), "text")));
  /** @param {{currentTarget: HTMLInputElement}} event */
  const onFile = ({ currentTarget: input }) => {
    if (input.files?.length) upload.run(input.files[0]);
    input.value = ""; // So that the same file, once mended, can be chosen again.
  };
  /** @param {DragEvent} event */
  const onDrop = (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    upload.run(event.dataTransfer.files[0]);
  };
  const fault = upload.error || (isDraft ? refusals.text : undefined);
  return html`
    <section class="lab-part lab-text" aria-label=${t("lab.part.text")}>
      <div class="row apart">
        <${UndoRedo} bench=${bench} />
        <span class="row">
          <label class="button small lab-upload"><input type="file" onChange=${onFile} /><${Icon} name="upload" />${t("lab.text.upload")}</label>
          <button type="button" class="button small" disabled=${!text} onClick=${() => download(text, played?.title ?? "")}>
            <${Icon} name="download" />${t("lab.text.download")}
          </button>
        </span>
      </div>
      <textarea class="input" value=${text} aria-label=${t("lab.text")} placeholder=${t("lab.text.example")} aria-invalid=${Boolean(fault)}
        spellcheck=${false} autocapitalize="off" autocorrect="off" autocomplete="off" onInput=${onInput} onDrop=${onDrop}></textarea>
      <${Outcome}>
        <${Problem} error=${fault} />
        ${played && !isDraft && !wide && html`<${Verdict} played=${played} />`}
        ${played?.ok && !isDraft && !fault && html`<p class="note good" role="status">${t("lab.text.holds")}</p>`}
      <//>
      <div class="row end">
        ${isDraft && played && html`<button type="button" class="button" onClick=${() => bench.type(null)}>${t("lab.text.revert")}</button>`}
        ${isDraft || !played
          ? html`<button type="button" class="button primary" key="run" disabled=${!text.trim()} onClick=${run}>${t("lab.text.run")}</button>`
          : html`<button type="button" class="button primary" key="on" onClick=${() => onPart("trace")}>${t("lab.onward.trace")}<${Icon} name="next" /></button>`}
      </div>
    </section>`;
}
