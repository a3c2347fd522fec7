// The tray in which a player reads the generals on offer, and picks one when asked to.
import { Strongest, useFinder } from "../../lib/finder.js";
import { t } from "../../lib/i18n.js";
import { classes, html } from "../../lib/view.js";
import { entryOf } from "../../table/sentence.js";
import { Entries } from "../../table/tips.js";
import { Tray } from "../../table/tray.js";
import { Plate } from "./plate.js";
import { Vitals } from "./seat.js";
import { generalName, generalOf, nameOf, skillEntry } from "./words.js";

/** @typedef {import("./mode.js").SceneProps} SceneProps */
/** @typedef {import("../../table/seam.js").Children} Children */

/** @param {SceneProps & {children?: Children}} props The viewer's role, and what it is after. */
export function Briefing({ view: { seats, you }, catalog, children }) {
  const role = you && seats[you - 1].role;
  return role && html`
    <div class="briefing">
      <span class="role role-${role}">${nameOf(catalog, role)}</span>
      <p><b>${t("sanguosha.you_are", { role: nameOf(catalog, role) })}</b> ${entryOf(catalog, role).body} ${children}</p>
    </div>`;
}

/** @param {SceneProps & {title?: string, children?: Children}} props The `children` go above the generals. */
export function Muster({ view: { game, seats, you }, catalog, picking, title = t("sanguosha.generals"), children }) {
  const me = you ? seats[you - 1] : undefined;
  const asked = picking?.prompt.kind === "general" ? picking : null;
  const ids = asked?.prompt.options.map(({ mode }) => String(mode)) ?? (me?.offered.length ? me.offered : [me?.picked ?? ""]);
  const chosen = asked ? ids[asked.choice?.option ?? -1] : me?.picked;
  const generals = ids.flatMap((id) => generalOf(catalog, id) ?? []);
  const { controls, found } = useFinder(game, catalog, generals);
  // Confirm must not take a general who is out of sight.
  const shown = new Set([...found, ...generals.filter(({ id }) => id === chosen)]);
  /** @param {typeof generals[0]} general */
  const candidate = ({ id, faction, hp, skills }) => {
    const option = ids.indexOf(id);
    const control = asked
      ? { type: "button", "aria-pressed": id === chosen, "data-options": option, onClick: () => asked.choose({ option, cards: [], targets: [] }) }
      : { tabindex: 0, role: "group" };
    return html`
      <${asked ? "button" : "div"} key=${id} class=${classes("candidate", id === chosen && "picked")} ...${control}>
        <span class="sr-only">${generalName(catalog, id)}, ${t("sanguosha.hp", { hp, max: hp })}</span>
        <${Plate} general=${id} kingdom=${faction} catalog=${catalog}>
          <${Vitals} hp=${hp} max=${hp} kingdom=${faction} />
        <//>
        <span class="entries"><${Strongest} catalog=${catalog} id=${id} /><${Entries} entries=${skills.map((skill) => skillEntry(catalog, skill))} /></span>
      <//>`;
  };
  return html`
    <${Tray} title=${title} look=${classes("muster", controls && "long")} covering>
      ${children}
      ${controls}
      <div class="candidates">${[...shown].map(candidate)}</div>
    <//>`;
}
