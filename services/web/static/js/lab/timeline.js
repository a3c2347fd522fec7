// A trace, turn by turn: a rail of each turn's moments, and sentences under those where something happened.
import { Check } from "../lib/forms.js";
import { t } from "../lib/i18n.js";
import { classes, html, useState } from "../lib/view.js";

/** @typedef {{kind: string, text: string, seat: number | null}} Line */
/** @typedef {{id: string, name: string}} Timing */
/**
 * @typedef {object} Stop
 * @property {string} id
 * @property {string} name
 * @property {string | null} code
 * @property {string} part
 * @property {boolean} in_turn
 * @property {boolean} skipped
 * @property {boolean} traced
 * @property {Timing[]} timings
 * @property {Line[]} lines
 */
/** @typedef {{round: number, current: number | null, who: string, title: string, quiet: boolean, stops: Stop[]}} TracedTurn */
/** @typedef {[turn: number, stop: number, line: number]} Place */

/** @param {{turns: TracedTurn[]}} props */
export function Timeline({ turns }) {
  const [everyMoment, setEveryMoment] = useState(false);
  if (!turns.length) return html`<p class="muted">${t("lab.timeline.empty")}</p>`;
  return html`
    <div class="timeline">
      <div class="row apart">
        <${Legend} />
        <${Check} label=${t("lab.timeline.every_moment")} checked=${everyMoment} onChange=${setEveryMoment} />
      </div>
      <${Turns} turns=${turns} everyMoment=${everyMoment} />
    </div>`;
}

/** @param {{turns: TracedTurn[], everyMoment?: boolean}} props */
export function Turns({ turns, everyMoment }) {
  return html`
    <ol class="timeline-turns">
      ${turns.map((turn, index) => html`
        <li key=${index}>
          <${TurnFold} title=${turn.title} open=${!turn.quiet || index === turns.length - 1}
            tag=${turn.quiet && t("lab.timeline.quiet")} rails=${html`<${Rail} turn=${turn} />`}>
            <${Stops} turn=${turn} everyMoment=${everyMoment} />
          <//>
        </li>`)}
    </ol>`;
}

/** @param {{title: string, open: boolean, tag?: string | false, rails?: import("../lib/view.js").Children, children: import("../lib/view.js").Children}} props */
export function TurnFold({ title, open, tag, rails, children }) {
  return html`
    <details class="timeline-turn" open=${open}>
      <summary>
        <span class="timeline-title"><b>${title}</b>${tag && html` <span class="tag">${tag}</span>`}</span>
        ${rails}
      </summary>
      ${children}
    </details>`;
}

export function Legend() {
  const keys = { in_turn: "in-turn", happened: "happened", skipped: "skipped" };
  return html`
    <p class="timeline-legend" aria-hidden="true">
      ${Object.entries(keys).map(([key, look]) => html`
        <span><i class="rail-stop ${look}" />${t(`lab.timeline.legend.${key}`)}</span>`)}
    </p>`;
}

/**
 * The stops of each phase, or other part of the turn.
 * @param {Stop[]} stops
 */
function partsOf(stops) {
  /** @type {Stop[][]} */
  const parts = [];
  for (const stop of stops) {
    const last = parts[parts.length - 1];
    if (last?.[0].part === stop.part && !last.some(({ id }) => id === stop.id)) last.push(stop);
    else parts.push([stop]);
  }
  return parts;
}

/** @type {(stop: Stop) => string} */
export const stopName = (stop) => (stop.code ? t("lab.timeline.coded", { name: stop.name, code: stop.code }) : stop.name);

/** @param {{turn: TracedTurn, marked?: number}} props `marked` is the index of a stop. */
export function Rail({ turn, marked = -1 }) {
  if (turn.current === null) return null;
  const skipped = turn.stops.filter((stop) => stop.skipped).length;
  const label = t(skipped ? "lab.timeline.rail.skipped" : "lab.timeline.rail.whole", { n: skipped });
  /** @param {Stop} stop */
  const looks = (stop) => classes(
    "rail-stop",
    stop.in_turn && "in-turn",
    stop.skipped ? "skipped" : stop.lines.length && "happened",
    !stop.traced && "untraced",
    stop === turn.stops[marked] && "marked",
  );
  return html`
    <span class="rail" role="img" aria-label=${label}>
      ${partsOf(turn.stops).map((stops) => html`
        <span class=${classes("rail-part", stops.every((stop) => stop.skipped) && "skipped")} style=${{ "--stops": stops.length }}>
          <span class="rail-stops">${stops.map((stop) => html`<i class=${looks(stop)} title=${stopName(stop)} />`)}</span>
          <span class="rail-label">${stops[0].part}</span>
        </span>`)}
    </span>`;
}

/** @param {{turn: TracedTurn, everyMoment?: boolean, marked?: Line}} props */
export function Stops({ turn, everyMoment, marked }) {
  const stops = turn.stops.filter((stop) => stop.lines.length || (everyMoment && stop.traced));
  if (!stops.length) return html`<p class="timeline-nothing muted small">${t("lab.timeline.nothing")}</p>`;
  return html`
    <ol class="timeline-stops">
      ${stops.map((stop) => html`
        <li class=${classes(stop.in_turn && "in-turn", stop.skipped ? "skipped" : stop.lines.length && "happened")}>
          ${turn.current !== null && html`<${StopHead} stop=${stop} />`}
          <${Lines} lines=${stop.lines} marked=${marked} />
        </li>`)}
    </ol>`;
}

/** @param {{stop: Stop}} props */
function StopHead({ stop }) {
  return html`
    <p class="timeline-stop">
      <span class="timeline-name">${stop.code && html`<code>${stop.code}</code> `}${stop.name}</span>
      ${stop.timings.map(({ name }) => html` <span class="tag timing">${t("lab.timeline.timing", { name })}</span>`)}
      ${" "}<span class=${classes("timeline-standing", stop.skipped && "skipped")}>${standing(stop)}</span>
    </p>`;
}

/** @param {Stop} stop */
export function standing(stop) {
  return t(`lab.timeline.${stop.skipped ? "skipped" : stop.in_turn ? "in_turn" : "out_of_turn"}`);
}

/** @param {{lines: Line[], marked?: Line}} props */
export function Lines({ lines, marked }) {
  return lines.length > 0 && html`
    <ul class="timeline-lines">
      ${lines.map((line) => html`
        <li class="is-${line.kind}">
          ${line === marked ? html`<mark><span class="sr-only">${t("lab.compare.marked")}</span>${line.text}</mark>` : line.text}
        </li>`)}
    </ul>`;
}
