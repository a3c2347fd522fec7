// The parts that frame a component of their own: the editor, the trace, the profiles and the gallery.
import { post } from "../lib/api.js";
import { Chips, Problem } from "../lib/forms.js";
import { language, t } from "../lib/i18n.js";
import { useLoad } from "../lib/tasks.js";
import { classes, html, useLayoutEffect, useRef, useState } from "../lib/view.js";
import { Icon } from "../lib/widgets.js";
import { Loaded } from "../site/parts/frame.js";
import { Comparison } from "./comparison.js";
import { TableEditor, blankTable } from "./editor/index.js";
import { Gallery, Ruling } from "./gallery.js";
import { tailOf } from "./link.js";
import { Outcome, Steps, UndoRedo, Verdict } from "./steps.js";
import { Timeline } from "./timeline.js";

/** @typedef {import("./workspace.js").PartProps} PartProps */
/** @typedef {import("../lib/view.js").Children} Children */

/**
 * The `ref` for a box that scrolls to its end, where the latest move is told.
 * @param {boolean | undefined} wanted
 * @param {unknown[]} occasions
 */
function useEnd(wanted, occasions) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    if (wanted) box.current?.scrollTo(0, box.current.scrollHeight);
  }, occasions);
  return box;
}

/** @param {{part: string, look?: string, foot?: Children, atEnd?: boolean, children: Children}} props */
function Sheet({ part, look, foot, atEnd, children }) {
  const box = useEnd(atEnd, []);
  return html`
    <section class="lab-part" aria-label=${t(`lab.part.${part}`)}>
      <div class="lab-scroll" ref=${box} tabindex="0" role="group" aria-label=${t(`lab.part.${part}`)}>
        <div class=${classes("lab-sheet", look)}>${children}</div>
      </div>
      ${foot && html`<div class="lab-foot">${foot}</div>`}
    </section>`;
}

/** @param {{part: string, onPart: (part: string) => void, disabled?: boolean}} props */
function Onward({ part, onPart, disabled }) {
  return html`
    <button type="button" class="button primary" disabled=${disabled} onClick=${() => onPart(part)}>
      ${t(`lab.onward.${part}`)}<${Icon} name="next" />
    </button>`;
}

/** @param {PartProps} props */
function Question({ bench: { ruling }, played }) {
  if (ruling) return html`<${Ruling} ruling=${ruling} />`;
  return played.title && html`<h2 class="lab-question">${played.title}</h2>`;
}

/** @param {PartProps} props */
export function TablePart({ bench, onPart }) {
  const { played, laid, refusals } = bench;
  useLayoutEffect(() => {
    if (!played && !laid) bench.lay(blankTable());
  }, [played, laid]);
  const foot = html`
    <${Problem} error=${refusals.table} />
    <div class="row apart">
      <${UndoRedo} bench=${bench} />
      <${Onward} part="play" onPart=${onPart} disabled=${!played || Boolean(refusals.table)} />
    </div>`;
  return html`
    <${Sheet} part="table" look="broad" foot=${foot}>
      ${Boolean(played?.steps.length) && html`
        <div class="note row apart">
          <span>${t("lab.table.has_steps", { n: played?.steps.length ?? 0 })}</span>
          <button type="button" class="button small" onClick=${() => bench.move({ keep: 0 })}>${t("lab.table.drop_steps")}</button>
        </div>`}
      <${TableEditor} table=${laid?.table ?? played?.table ?? blankTable()} catalog=${played?.catalog}
        onChange=${(/** @type {import("./shapes.js").Table} */ table) => bench.lay(table)} />
    <//>`;
}

/** @param {PartProps} props */
export function TracePart(props) {
  const { bench, played, onPart } = props;
  return html`
    <${Sheet} part="trace" atEnd=${bench.lastChange === "move"}>
      <${Question} ...${props} />
      <${Verdict} played=${played} />
      <${Timeline} turns=${played.timeline} />
      ${played.comparable && html`<div class="row end"><${Onward} part="profiles" onPart=${onPart} /></div>`}
    <//>`;
}

/** @param {PartProps} props */
export function ProfilesPart(props) {
  const { text } = props.played;
  const compared = useLoad(() => post(`/api/scenarios/compare?lang=${language}`, { text }), [text]);
  return html`
    <${Sheet} part="profiles" look="broad">
      <${Question} ...${props} />
      <${Loaded} from=${compared}>${(/** @type {{profiles: any[]}} */ { profiles }) => html`<${Comparison} profiles=${profiles} />`}<//>
    <//>`;
}

/** @param {{about?: string | null, go: import("./start.js").Go}} props */
export function Rulings({ about, go }) {
  return html`<${Gallery} about=${about} onOpen=${(/** @type {string} */ id) => go(tailOf({ text: "", ruling: { id } }))} />`;
}

/** @param {PartProps} props */
export function RulingsPart({ go }) {
  return html`<${Sheet} part="rulings" look="broad"><${Rulings} go=${go} /><//>`;
}

/** @param {PartProps & {part: string}} props */
export function Beside({ bench, played, part }) {
  const [shown, show] = useState("trace");
  const box = useEnd(part === "play", [played, shown, part]);
  return html`
    <aside class="lab-side">
      <${Chips} unlabelled label=${t("lab.beside")} value=${shown} onChange=${show}
        choices=${[["trace", t("lab.part.trace")], ["steps", t("lab.steps.count", { n: played.steps.length })]]} />
      <${Outcome}><${Verdict} played=${played} /><//>
      <div class="lab-scroll" key=${shown} ref=${box} tabindex="0" role="group" aria-label=${t("lab.beside")}>
        ${shown === "steps" ? html`<${Steps} bench=${bench} played=${played} />` : html`<${Timeline} turns=${played.timeline} />`}
      </div>
    </aside>`;
}
