// What the viewer should know about the room, above the board.
import { Problem } from "../lib/forms.js";
import { listOf, t } from "../lib/i18n.js";
import { useAction } from "../lib/tasks.js";
import { html } from "../lib/view.js";
import { clockWords } from "./clock.js";
import { isPlaying, memberAt } from "./match.js";

/** @typedef {import("./seam.js").Children} Children */

/** @param {{text: string, tone?: string, children?: Children}} props */
export function Banner({ text, tone = "", children }) {
  return html`<div class="banner ${tone}"><p>${text}</p>${children}</div>`;
}

/** @param {{table: import("./match.js").Table, children?: Children}} props */
export function Banners({ table: { session, match }, children }) {
  const { paused, proposal } = match.room;
  const act = useAction((/** @type {string} */ route, /** @type {unknown} */ body) => session.act(route, body));
  /** @type {(label: string, route: string, body?: unknown, look?: string) => Children} */
  const button = (label, route, body = {}, look = "primary") =>
    html`<button type="button" class="button small ${look}" onClick=${() => act.run(route, body)}>${label}</button>`;
  /** @param {number} seat */
  const player = (seat) => memberAt(match, seat)?.name ?? "";
  const playing = isPlaying(match);

  /** @param {import("./match.js").Proposal} proposal */
  const proposed = (proposal) => {
    const text = t(`table.proposed.${proposal.kind}`, { name: player(proposal.seat), clock: clockWords(proposal) });
    if (playing && proposal.waiting.includes(/** @type {number} */ (match.you))) {
      return html`
        <${Banner} text=${text}>
          ${button(t("table.proposed.agree"), "vote", { agree: true })}
          ${button(t("table.proposed.decline"), "vote", { agree: false }, "")}
        <//>`;
    }
    return html`
      <${Banner} text=${text + t("table.proposed.waiting", { names: listOf(proposal.waiting.map(player)) })}>
        ${playing && button(t("table.proposed.withdraw"), "vote", { agree: false }, "")}
      <//>`;
  };
  return html`
    <div class="banners" role="status">
      ${!session.reachable && html`<${Banner} tone="bad" text=${t("table.reconnecting")} />`}
      ${playing && memberAt(match)?.away && html`
        <${Banner} tone="bad" text=${t("table.away")}>${button(t("table.away.return"), "return")}<//>`}
      ${paused && html`<${Banner} text=${t("table.paused")}>${playing && button(t("table.paused.resume"), "resume")}<//>`}
      ${proposal && proposed(proposal)}
      ${children}
      <${Problem} error=${act.error} />
    </div>`;
}
