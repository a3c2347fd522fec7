// Choosing a partner in the waiting room of a game that has them.
import { Problem } from "../lib/forms.js";
import { t } from "../lib/i18n.js";
import { useAction } from "../lib/tasks.js";
import { classes, html } from "../lib/view.js";
import { memberAt } from "./match.js";

/** @typedef {import("./match.js").Member} Member */

/** @type {(room: import("./match.js").Room, number: number | null) => Member | undefined} */
export const memberNumbered = ({ members }, number) => members.find(({ member }) => member === number);

/** @param {{table: import("./match.js").Table}} props */
export function Partners({ table: { match, session } }) {
  const { members, size, partners } = match.room;
  const choose = useAction((/** @type {number | null} */ member) => session.act("partner", { member }));
  const me = memberAt(match);
  if (!partners.length) return null;
  if (!me) {
    const waiting = members.length < size && members.find(({ together }) => together);
    return waiting && html`<p class="partners">${t("table.partner.on_joining", { name: waiting.name })}</p>`;
  }
  const partner = memberNumbered(match.room, me.partner);
  const asked = memberNumbered(match.room, me.asks);
  const single = members.filter((each) => each !== me && !each.partner);
  const askers = single.filter(({ asks }) => asks === me.member);
  const people = single.filter(({ bot }) => !bot);
  const awaitsOne = (me.together || me.keeps_partner) && members.length < size;

  /** @type {(key: string, member: Member | null, look?: string) => import("./seam.js").Children} */
  const button = (key, member, look = "") => html`
    <button type="button" key="${key} ${member?.member}" class="button ${look}" onClick=${() => choose.run(member?.member ?? null)}>
      ${t(`table.partner.${key}`, { name: member?.name ?? "" })}
    </button>`;
  /** @returns {[string, Member | undefined, import("./seam.js").Children[]]} */
  const standing = () => {
    if (partner) return ["paired", partner, [button("part", null, "quiet small")]];
    if (asked) return ["asked", asked, [button("withdraw", null, "quiet small")]];
    if (awaitsOne && !askers.length) return [me.together ? "next" : "kept", undefined, [button("by_lot", null, "quiet small")]];
    const offered = single.filter((each) => !askers.includes(each) && (people.length || !each.bot));
    const isObvious = (/** @type {Member} */ { bot }) => !bot && people.length === 1;
    const buttons = offered.map((each) => button("ask", each, isObvious(each) ? "pairing" : "small"));
    return askers.length ? ["asked_by", askers[0], buttons] : ["open", undefined, buttons];
  };
  const [state, about, buttons] = standing();
  return html`
    <div class=${classes("partners", partner && "paired")}>
      <p aria-live="polite">${t(`table.partner.${state}`, { name: about?.name ?? "" })}</p>
      ${askers.map((each) => button("accept", each, partner ? "small" : "pairing"))}
      ${buttons}
      <${Problem} error=${choose.error} />
    </div>`;
}
