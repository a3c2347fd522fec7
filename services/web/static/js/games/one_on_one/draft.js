// The draft and the line-up. Tapping any general shows their skills, whoever's go it is.
import { t } from "../../lib/i18n.js";
import { html, useLayoutEffect, useRef, useState } from "../../lib/view.js";
import { Entries } from "../../table/tips.js";
import { Tray } from "../../table/tray.js";
import { Tile, generalEntries } from "../sanguosha/tile.js";

/** @typedef {import("../sanguosha/mode.js").SceneProps} SceneProps */
/** @typedef {import("../sanguosha/shapes.js").Seat} Seat */
/** @typedef {SceneProps & {reading?: string | null, read: (id: string | null) => void}} Props Whose skills are on show; null is one face down. */

const DRAFTED = 5;
const LINED_UP = 3;

/** @type {(picking: SceneProps["picking"]) => import("../../table/seam.js").Option | undefined} */
const chosenIn = (picking) => picking?.prompt.options[picking.choice?.option ?? -1];

/** @type {(count: number, from?: number) => import("../../table/seam.js").Children} Places that are yet to be filled. */
const gaps = (count, from) => Array.from({ length: count }, (_, at) => html`<span class="tile gap" aria-hidden="true">${from && from + at}</span>`);

/** @param {{title: string, children: import("../../table/seam.js").Children}} props */
function Row({ title, children }) {
  return html`<section class="offer"><h3>${title}</h3><div class="tiles">${children}</div></section>`;
}

/** @param {Props & {seat: Seat}} props What a seat has taken, numbered if the viewer knows its line-up. */
function Taken({ view, seat: { seat, name, drafted, reserves, reserve_count: ready }, catalog, reading, read }) {
  const title = seat === view.you ? t("one_on_one.yours") : t(ready ? "one_on_one.theirs.ready" : "one_on_one.theirs", { name });
  return html`
    <${Row} title=${title}>
      ${drafted.map((id) => html`
        <${Tile} id=${id} catalog=${catalog} stamp=${id && reserves?.includes(id) && reserves.indexOf(id) + 1}
          control=${{ onClick: () => read(id), "aria-pressed": id === reading }} />`)}
      ${gaps(DRAFTED - drafted.length)}
    <//>`;
}

/** @param {Props} props */
function Pool({ view, catalog, picking, read }) {
  // Any back is as good as another, but the one that was tapped should light up.
  const [tapped, tap] = useState(0);
  const back = Math.min(tapped, view.laid_face_down - 1);
  /** @type {(id: string | null, at: number) => import("../../table/seam.js").Children} */
  const tile = (id, at) => {
    const option = picking?.prompt.options.findIndex(({ mode }) => mode === (id ?? "face_down")) ?? -1;
    const stands = option >= 0 && (id !== null || at === back);
    const picked = stands && picking?.choice?.option === option;
    const onClick = () => {
      read(id);
      if (!id) tap(at);
      if (option >= 0) picking?.choose({ option, cards: [], targets: [] });
    };
    return html`
      <${Tile} key=${id ?? at} id=${id} catalog=${catalog} picked=${picked}
        control=${{ onClick, "aria-pressed": picked, "data-options": stands ? option : undefined }} />`;
  };
  return html`
    <div class="pool">
      <${Row} title=${t("one_on_one.pool")}>${view.laid_out.map(tile)}${Array(view.laid_face_down).fill(null).map(tile)}<//>
    </div>`;
}

/** @param {Props & {picking: import("../../table/seam.js").Picking, seat: Seat}} props */
function LineUp({ seat, catalog, picking, read }) {
  const [begun, begin] = useState(/** @type {string[]} */ ([]));
  const ways = picking.prompt.options.map(({ characters = [] }) => characters);
  const order = chosenIn(picking)?.characters ?? begun;
  /** @param {string} id */
  const toggle = (id) => {
    const next = order.includes(id) ? order.filter((each) => each !== id) : [...order.slice(0, LINED_UP - 1), id];
    const option = ways.findIndex((way) => way.join() === next.join());
    read(id);
    begin(option < 0 ? next : []);
    picking.choose(option < 0 ? null : { option, cards: [], targets: [] });
  };
  /** @param {string} id The line-ups to which it is the next step, for the guide. */
  const leadsTo = (id) => ways.flatMap((way, option) => (way.find((each) => !order.includes(each)) === id ? option : [])).join(" ");
  return html`
    <div class="pool line-up">
      <${Row} title=${t("one_on_one.order")}>
        ${order.map((id, at) => html`
          <${Tile} key=${id} id=${id} catalog=${catalog} stamp=${at + 1} control=${{ onClick: () => toggle(id), "aria-pressed": true }} />`)}
        ${gaps(LINED_UP - order.length, order.length + 1)}
      <//>
    </div>
    <${Row} title=${t("one_on_one.yours")}>
      ${seat.drafted.map(String).map((id) => html`
        <${Tile} key=${id} id=${id} catalog=${catalog} picked=${order.includes(id)} stamp=${order.includes(id) && order.indexOf(id) + 1}
          control=${{ onClick: () => toggle(id), "aria-pressed": order.includes(id), "data-options": leadsTo(id) }} />`)}
    <//>`;
}

/** @param {SceneProps} props */
export function Draft(props) {
  const { view, catalog, picking } = props;
  const [reading, read] = useState(/** @type {string | null | undefined} */ (undefined));
  const near = view.seats[(view.you ?? 1) - 1];
  const drafting = view.seats.some(({ drafted }) => drafted.length < DRAFTED);
  const chosen = chosenIn(picking)?.mode;
  // A hint chooses without a tap.
  useLayoutEffect(() => {
    if (chosen) read(chosen === "face_down" ? null : chosen);
  }, [chosen]);
  const latest = near.drafted[near.drafted.length - 1];
  // Whoever takes a face-down general wants to see who it is.
  useLayoutEffect(() => {
    if (latest && reading === null) read(latest);
  }, [latest]);
  const ordering = picking?.prompt.kind === "line_up";
  useLayoutEffect(() => {
    if (ordering) read(undefined);
  }, [ordering]);
  const pane = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    pane.current?.scrollTo(0, 0);
  }, [reading]);
  const entries = reading ? generalEntries(catalog, reading) : [{ title: t("sanguosha.unseen_general"), body: t("one_on_one.face_down") }];
  return html`
    <${Tray} title=${t(drafting ? "one_on_one.draft" : "one_on_one.line_up")} look="muster draft" covering>
      <div class="draft-rows">
        <${Taken} ...${props} reading=${reading} read=${read} seat=${view.seats.find((seat) => seat !== near)} />
        ${drafting && html`<${Pool} ...${props} read=${read} />`}
        <${ordering ? LineUp : Taken} ...${props} reading=${reading} read=${read} seat=${near} />
      </div>
      <div class="reading" ref=${pane} aria-live="polite" tabindex="0" role="group" aria-label=${t("sanguosha.skills")}>
        ${reading === undefined
          ? html`<p class="muted">${t(ordering ? "one_on_one.line_up.how" : drafting ? "one_on_one.draft.how" : "one_on_one.line_up.about")}</p>`
          : html`<${Entries} entries=${entries} />`}
      </div>
    <//>`;
}
