// What an invitation leads to.
import { post } from "../../lib/api.js";
import { boot } from "../../lib/boot.js";
import { Problem } from "../../lib/forms.js";
import { listOf, t } from "../../lib/i18n.js";
import { leaveFor } from "../../lib/navigation.js";
import { SignInForm } from "../../lib/session.js";
import { useAction, useLoad } from "../../lib/tasks.js";
import { html } from "../../lib/view.js";
import { Heading, Loaded } from "../parts/frame.js";

/** @param {{address: string, invite: string}} props */
export function Joining({ address, invite }) {
  const preview = useLoad(() => post(`/api${address}/preview`, { invite }));
  const join = useAction(async () => {
    await post(`/api${address}/join`, { invite });
    await leaveFor(address, "replace");
  });
  /** @param {{name: string, members: number, organisers: string[]}} club */
  const draw = ({ name, members, organisers }) => html`
    <${Heading} glyph="会" title=${name} lead=${t("club.member_count", { n: members })} />
    <div class="panel stack">
      <p>${t("club.invited", { names: listOf(organisers) })}</p>
      ${boot.me
        ? html`<button class="button primary" aria-busy=${join.busy} onClick=${join.run}>${t("club.join_as", { name: boot.me.name })}</button>`
        : html`
          <p class="muted small">${t("club.join_named")}</p>
          <${SignInForm} ways=${["guest", "register", "login"]} onDone=${() => join.run()} />`}
      <${Problem} error=${join.error} />
    </div>`;
  return html`
    <div class="stack narrow">
      ${preview.error && html`<${Heading} glyph="会" title=${t("club.invite.link")} />`}
      <${Loaded} from=${preview}>${draw}<//>
    </div>`;
}
