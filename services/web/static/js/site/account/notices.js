// Where a player is told that a slow match needs them.
import { get, post } from "../../lib/api.js";
import { ChannelCard, SigningSecret, UrlForm } from "../../lib/channels.js";
import { Chips, Problem } from "../../lib/forms.js";
import { language, t } from "../../lib/i18n.js";
import { usePushTap } from "../../lib/push-offer.js";
import { NOTICES, forgetPush, subscribedHere } from "../../lib/push.js";
import { useLoad } from "../../lib/tasks.js";
import { html, useState } from "../../lib/view.js";
import { Loaded, Section, useAnchor } from "../parts/frame.js";
import { MailForm, isMail } from "./mail-form.js";

/** @typedef {import("../../lib/channels.js").Channel} Channel */

/** By the host of its push service. */
const BROWSERS = { google: "Chrome", mozilla: "Firefox", apple: "Safari", windows: "Edge" };

/** @type {(channel: Channel) => boolean} */
const isHere = ({ id }) => id === subscribedHere()?.channel;

/** @param {Channel} channel */
function titleOf(channel) {
  if (channel.service !== "push") return undefined;
  const browser = Object.entries(BROWSERS).find(([maker]) => channel.address.includes(maker))?.[1];
  return isHere(channel) ? t("push.here") : t("push.elsewhere", { browser: browser ?? channel.address });
}

export function Notices() {
  const settings = useLoad(() => get(NOTICES));
  useAnchor("notices", Boolean(settings.data));
  return html`
    <div id="notices">
      <${Section} title=${t("notices.title")}>
        <${Loaded} from=${settings}>
          ${(/** @type {{channels: Channel[], allowed: string[]}} */ { channels, allowed }) => html`
            ${!channels.some(isHere) && html`<${Push} key="push" hasOthers=${allowed.length > 0} onAdded=${settings.reload} />`}
            ${channels.map((channel) => html`
              <${ChannelCard} key=${channel.id} channel=${channel} path="${NOTICES}/${channel.id}" title=${titleOf(channel)}
                onRemoved=${() => isHere(channel) && forgetPush().catch(() => {})} onChange=${settings.reload} />`)}
            ${allowed.length
              ? html`<${NewChannel} key="new" allowed=${allowed} onAdded=${settings.reload} />`
              : html`<p class="muted small">${t("notices.off")}</p>`}`}
        <//>
      <//>
    </div>`;
}

/** @param {{hasOthers: boolean, onAdded: () => void}} props */
function Push({ hasOthers, onAdded }) {
  const tap = usePushTap(onAdded);
  return html`
    <div class="panel stack">
      <p class="muted">${t("notices.why")}</p>
      ${tap.obstacle && html`
        <div class="note stack tight" role="status">
          <p>${t(`push.obstacle.${tap.obstacle}`)}</p>
          <p>${t(hasOthers ? "push.instead.channels" : "push.instead.friends")}</p>
        </div>`}
      <${Problem} error=${tap.error} />
      ${tap.canTry && html`<button class="button primary" aria-busy=${tap.busy} onClick=${tap.run}>${t("push.turn_on_here")}</button>`}
    </div>`;
}

/** @param {{allowed: string[], onAdded: () => void}} props */
function NewChannel({ allowed, onAdded }) {
  const offersMail = allowed.some(isMail);
  const [way, setWay] = useState(offersMail ? "mail" : "url");
  const [secret, setSecret] = useState(/** @type {string | null} */ (null));
  /** @param {string} url */
  const add = async (url) => {
    setSecret((await post(NOTICES, { url, language })).secret);
    onAdded();
  };
  return html`
    <div class="panel stack">
      <p class="muted">${t("notices.others")}</p>
      ${offersMail && html`
        <${Chips} label=${t("notices.way")} value=${way} onChange=${setWay}
          choices=${[["mail", t("notices.way.mail")], ["url", t("notices.way.url")]]} />`}
      <${SigningSecret} secret=${secret} />
      ${way === "mail"
        ? html`<${MailForm} allowed=${allowed} onAdded=${onAdded} />`
        : html`<${UrlForm} allowed=${allowed} add=${add} label=${t("notices.address")} />`}
    </div>`;
}
