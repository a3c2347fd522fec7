import { post } from "../lib/api.js";
import { boot } from "../lib/boot.js";
import { Problem } from "../lib/forms.js";
import { t } from "../lib/i18n.js";
import { leaveFor } from "../lib/navigation.js";
import { SignInForm } from "../lib/session.js";
import { useAction, useLoad } from "../lib/tasks.js";
import { html } from "../lib/view.js";
import { openSession } from "../lib/visitor.js";
import { Heading, startPage } from "./parts/frame.js";

const next = new URLSearchParams(location.search).get("next") ?? "";

function goOn() {
  // With our own origin in front, no `next` can lead to another site.
  return leaveFor(location.origin + (/^\/[^/\\]/.test(next) ? next : "/"), "replace");
}

function LeavingGuest() {
  return boot.me?.guest && html`
    <p class="note">
      ${t("login.leaving_guest", { name: boot.me.name })} <a href="/account">${t("account.keep")}</a>
    </p>`;
}

function Login() {
  return html`
    <div class="narrow stack">
      <${Heading} glyph="名" title=${t("title.login")} lead=${t("login.lead")} />
      <${LeavingGuest} />
      <div class="panel"><${SignInForm} ways=${["login", "register", "guest"]} onDone=${goOn} /></div>
      ${next.startsWith("/matches/") && html`<p class="muted small">${t("login.as_guest")}</p>`}
    </div>`;
}

/**
 * Only the button spends the link, so a chat app's preview of it does no harm.
 * @param {{code: string}} props
 */
function LinkLogin({ code }) {
  const owner = useLoad(() => post("/api/links/preview", { code }));
  const redeem = useAction(() => openSession("/api/links/redeem", { code }).then(goOn));
  const isMe = owner.data && owner.data.id === boot.me?.id;
  return html`
    <div class="narrow stack">
      <${Heading} glyph="名" title=${t("link.title")} />
      <${Problem} error=${owner.error || redeem.error} />
      ${owner.error && html`<a class="button" href="/">${t("error.home")}</a>`}
      ${isMe && html`<p class="note good">${t("link.already", { name: owner.data.name })}</p>`}
      ${owner.data && !isMe && html`
        <${LeavingGuest} />
        <div class="panel stack">
          <p>${t("link.question", { name: owner.data.name })}</p>
          <button class="button primary" aria-busy=${redeem.busy} onClick=${redeem.run}>${t("link.accept")}</button>
        </div>`}
    </div>`;
}

const code = new URLSearchParams(location.hash.slice(1)).get("link");
addEventListener("hashchange", () => location.hash.startsWith("#link=") && location.reload());
startPage(() => (code ? html`<${LinkLogin} code=${code} />` : html`<${Login} />`));
