// One scenario under every timing profile: where they first differ and why, then turn by turn.
import { Chips } from "../lib/forms.js";
import { hasText, listOf, t } from "../lib/i18n.js";
import { classes, html, useState } from "../lib/view.js";
import { partingsOf, stopAt, timingBehind } from "./partings.js";
import { Legend, Lines, Rail, Stops, TurnFold, Turns, standing, stopName } from "./timeline.js";

/** @typedef {import("./partings.js").Profile} Profile */
/** @typedef {import("./partings.js").Parting} Parting */
/** @typedef {import("./timeline.js").Place} Place */

const LINES_QUOTED = 3;

/** @param {{profiles: Profile[]}} props */
export function Comparison({ profiles }) {
  const own = profiles.find((profile) => profile.own);
  if (!own) return html`<p class="muted">${t("lab.compare.none")}</p>`;
  const partings = partingsOf(profiles, own);
  if (!partings.length) {
    return html`
      <div class="comparison">
        <p class="note good">${t("lab.compare.alike", { names: listOf(profiles.map(({ name }) => name)) })}</p>
        <${Legend} />
        <${Turns} turns=${own.timeline} />
      </div>`;
  }
  return html`
    <div class="comparison" style=${{ "--profiles": profiles.length }}>
      ${partings.map((parting, index) => html`
        <${Difference} profiles=${profiles} own=${own} parting=${parting} earlier=${partings.slice(0, index)} />`)}
      <${Outcomes} profiles=${profiles} />
      <${SideBySide} profiles=${profiles} own=${own} />
    </div>`;
}

/** @param {{profile: Profile}} props */
function Name({ profile }) {
  return html`${profile.name}${profile.own && html` <span class="tag">${t("lab.compare.own")}</span>`}`;
}

/** @param {{profiles: Profile[], own: Profile, parting: Parting, earlier: Parting[]}} props */
function Difference({ profiles, own, parting, earlier }) {
  const behind = timingBehind(profiles, parting);
  const others = listOf([...parting.places.keys()].filter((profile) => profile !== own).map(({ name }) => name));
  const title = earlier.length ? t("lab.compare.next", { names: others }) : t("lab.compare.first");
  const turn = Math.min(...[...parting.places.values()].map((place) => place[0]));

  /** @param {Profile} profile */
  function doings(profile) {
    const differing = parting.places.get(profile);
    if (differing) return html`<${Doings} profile=${profile} place=${differing} turn=${turn} marked />`;
    const hasLeft = earlier.some(({ places }) => places.has(profile));
    const placed = behind?.placed.get(profile);
    return html`
      <p class="muted">${t(hasLeft ? "lab.compare.parted" : "lab.compare.same_here", { name: own.name })}</p>
      ${hasLeft && placed && html`<${Doings} profile=${profile} place=${placed} turn=${turn} />`}`;
  }

  /** @param {Profile} profile */
  function why(profile) {
    const reading = `lab.compare.reading.${profile.id}`;
    if (!behind) return hasText(reading) && t(reading);
    const place = behind.placed.get(profile);
    const stop = place && stopAt(profile, place);
    if (!place || !stop) return t("lab.compare.not_reached");
    return html`
      <b>${stopName(stop)}</b>
      <p>${t("lab.compare.current", { who: profile.timeline[place[0]].who })}</p>
      <p class=${classes("timeline-standing", stop.skipped && "skipped")}>${standing(stop)}</p>`;
  }

  /** @type {(heading: string, cell: (profile: Profile) => unknown) => unknown} */
  const rows = (heading, cell) => html`
    <tbody>
      <tr><th scope="rowgroup" colspan=${profiles.length}>${heading}</th></tr>
      <tr>${profiles.map((profile) => html`<td>${cell(profile)}</td>`)}</tr>
    </tbody>`;
  return html`
    <section class="comparison-difference" aria-label=${title}>
      <h3>${title}</h3>
      <p class="muted small">${own.timeline[turn]?.title}</p>
      <table>
        <thead><tr>${profiles.map((profile) => html`<th scope="col"><${Name} profile=${profile} /></th>`)}</tr></thead>
        ${rows(t("lab.compare.what"), doings)}
        ${rows(behind ? t("lab.compare.why.placed", { name: behind.timing.name }) : t("lab.compare.why.read"), why)}
      </table>
    </section>`;
}

/** @param {{profile: Profile, place: Place, turn: number, marked?: boolean}} props `turn` needs no naming. */
function Doings({ profile, place, turn, marked }) {
  const stop = stopAt(profile, place);
  if (!stop?.lines.length) return marked && html`<p class="muted">${t("lab.timeline.nothing")}</p>`;
  const { stops, title } = profile.timeline[place[0]];
  const [line, ...later] = stop.lines.slice(place[2]);
  // A run of skipped moments tells its cause at the first.
  let first = place[1];
  while (stop.skipped && stops[first - 1]?.skipped) first -= 1;
  const causes = stop.skipped ? [stops[first].lines[0], ...stop.lines.slice(0, place[2])] : [];
  const lines = new Set([
    line,
    ...causes.filter((cause) => cause?.kind === "skipped"),
    ...later.filter(({ kind }) => kind === "event" || kind === "lost").slice(0, LINES_QUOTED - 1),
  ]);
  return html`
    ${place[0] !== turn && html`<p class="muted">${t("lab.compare.in_turn", { title })}</p>`}
    <${Lines} lines=${[...lines]} marked=${marked && line} />`;
}

/** @param {{profiles: Profile[]}} props */
function Outcomes({ profiles }) {
  const astray = profiles.filter(({ problems, unasked }) => problems.length || unasked.length);
  /** @type {(lead: string, items: string[]) => unknown} */
  const listed = (lead, items) => items.length > 0 && html`
    <p class="muted">${lead}</p>
    <ul>${items.map((item) => html`<li>${item}</li>`)}</ul>`;
  return astray.length > 0 && html`
    <div class="comparison-outcomes">
      ${astray.map((profile) => html`
        <div class="note">
          <b><${Name} profile=${profile} /></b>
          ${listed(t("lab.compare.unasked"), profile.unasked)}
          ${listed(t("lab.compare.problems"), profile.problems)}
        </div>`)}
    </div>`;
}

/** @param {{profiles: Profile[], own: Profile}} props */
function SideBySide({ profiles, own }) {
  const [chosen, choose] = useState(own.id);
  const common = Math.min(...profiles.map(({ differs }) => differs?.[0] ?? Infinity));
  const length = Math.max(...profiles.map(({ timeline }) => timeline.length));
  return html`
    <section class="comparison-turns" aria-label=${t("lab.compare.turns")}>
      <div class="row apart"><h3>${t("lab.compare.turns")}</h3><${Legend} /></div>
      ${common > 0 && html`
        <${TurnFold} title=${t("lab.compare.common", { n: common })} open=${false}>
          <${Turns} turns=${own.timeline.slice(0, common)} />
        <//>`}
      <div class="comparison-chooser">
        <${Chips} unlabelled label=${t("lab.compare.choose")} value=${chosen} onChange=${choose}
          choices=${profiles.map(({ id, name }) => [id, name])} />
      </div>
      ${Array.from({ length: length - common }, (_, index) => html`
        <${Across} key=${common + index} profiles=${profiles} at=${common + index} chosen=${chosen} />`)}
    </section>`;
}

/**
 * One turn under each profile. A phone has room for all the rails, and for the sentences of one.
 * @param {{profiles: Profile[], at: number, chosen: string}} props
 */
function Across({ profiles, at, chosen }) {
  const turns = profiles.map(({ timeline }) => /** @type {Profile["timeline"][number] | undefined} */ (timeline[at]));
  const told = turns.map((turn) => JSON.stringify([turn?.title, turn?.stops.flatMap(({ lines }) => lines.map(({ text }) => text))]));
  const isMarked = profiles.some(({ differs }) => differs?.[0] === at);
  const isAlike = !isMarked && new Set(told).size === 1;
  const title = turns.find(Boolean)?.title ?? "";
  return html`
    <${TurnFold} title=${title} open=${!isAlike} tag=${isAlike && t("lab.compare.alike_turn")}>
      <div class="comparison-across">
        ${profiles.map((profile, index) => {
          const turn = turns[index];
          const place = profile.differs?.[0] === at ? profile.differs : undefined;
          return html`
            <div class=${classes("comparison-column", profile.id === chosen && "chosen")} role="group" aria-label=${profile.name}>
              <div class="comparison-head">
                <p><b>${profile.name}</b> ${turn && turn.title !== title && turn.title}</p>
                ${turn && html`<${Rail} turn=${turn} marked=${place?.[1]} />`}
              </div>
              <div class="comparison-told">
                ${turn
                  ? html`<${Stops} turn=${turn} marked=${place && stopAt(profile, place)?.lines[place[2]]} />`
                  : html`<p class="timeline-nothing muted small">${t("lab.compare.over")}</p>`}
              </div>
            </div>`;
        })}
      </div>
    <//>`;
}
