// The rules' own account of the resolution around one step.
import { Problem } from "../lib/forms.js";
import { t } from "../lib/i18n.js";
import { sleep } from "../lib/sleep.js";
import { useLoad } from "../lib/tasks.js";
import { classes, html, useLayoutEffect, useRef } from "../lib/view.js";
import { OMNISCIENT } from "./film.js";

/** @typedef {import("./film.js").Explanation} Explanation */
/** @typedef {{ask: (seq: number, viewer: number) => Promise<Explanation>, seq: number, viewer: number}} Props */

const SETTLE_MS = 250;

/** @param {Props & {playing: boolean}} props */
export function Why({ ask, seq, viewer, playing }) {
  if (playing) return html`<p class="muted">${t("replay.why.pause")}</p>`;
  // The key drops the last viewer's lines at once.
  return html`<${Trace} key=${viewer} ask=${ask} seq=${seq} viewer=${viewer} />`;
}

/** @param {Props} props */
function Trace({ ask, seq, viewer }) {
  const latest = useRef(seq);
  latest.current = seq;
  const held = useRef(/** @type {Explanation | undefined} */ (undefined));
  const { data, error, reload } = useLoad(async () => {
    // One trace covers many steps, and a dragged slider passes many more.
    if (held.current?.lines.some((line) => line.seq === seq)) return held.current;
    if (held.current) await sleep(SETTLE_MS);
    return latest.current === seq ? ask(seq, viewer) : held.current;
  }, [seq]);
  held.current = data;
  const list = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => list.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "center" }), [data, seq]);
  if (error) return html`<${Problem} error=${error} onRetry=${reload} />`;
  if (!data) return html`<p class="muted" role="status">${t("common.loading")}</p>`;
  return html`
    <div class="stack tight">
      <p class="muted small">${data.traced ? t("replay.why.lead") : t("replay.why.untraced")}</p>
      ${viewer !== OMNISCIENT && html`<p class="muted small">${t("replay.why.limited")}</p>`}
      <ol class="replay-trace" ref=${list}>
        ${data.lines.map((line) => html`
          <li class=${classes(`is-${line.kind}`, line.note && `of-${line.note}`)} aria-current=${line.seq === seq ? "step" : undefined}>${line.text}</li>`)}
      </ol>
    </div>`;
}
