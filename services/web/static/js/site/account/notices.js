// Where a player is told that a slow match needs them.
import { del, get, patch, post } from "../../lib/api.js";
import { causeText } from "../../lib/causes.js";
import { Confirm } from "../../lib/confirm.js";
import { Chips, Problem, TextField } from "../../lib/forms.js";
import { language, t } from "../../lib/i18n.js";
import { CopyField } from "../../lib/share.js";
import { useAction, useLoad } from "../../lib/tasks.js";
import { dateTime } from "../../lib/time.js";
import { html, useState } from "../../lib/view.js";
import { Loaded, Section } from "../parts/frame.js";
import { MailForm, isMail } from "./mail-form.js";

/**
 * @typedef {object} Channel
 * @property {string} id
 * @property {string} address With its secrets masked.
 * @property {string} language
 * @property {string[]} kinds
 * @property {string | null} last_sent_at
 * @property {string | null} last_error
 * @property {import("../../lib/causes.js").Cause | null} last_cause
 */

const PATH = "/api/me/notices";
const KINDS = ["started", "waiting", "reminder", "ended"];
/** @type {Record<string, string>} */
const EXAMPLES = {
  mailto: "mailto://USER:PASSWORD@HOST?to=YOU@EXAMPLE.COM",
  mailtos: "mailtos://USER:PASSWORD@HOST?to=YOU@EXAMPLE.COM",
  tgram: "tgram://BOT_TOKEN/CHAT_ID",
  discord: "discord://WEBHOOK_ID/WEBHOOK_TOKEN",
  ntfy: "ntfy://HOST/TOPIC",
  ntfys: "ntfys://HOST/TOPIC",
  dingtalk: "dingtalk://SECRET@TOKEN",
  schan: "schan://SEND_KEY",
  pushplus: "pushplus://TOKEN",
  wxpusher: "wxpusher://APP_TOKEN/USER_ID",
  feishu: "feishu://TOKEN",
  wecombot: "wecombot://KEY",
  http: "http://HOST/PATH",
  https: "https://HOST/PATH",
};

export function Notices() {
  const settings = useLoad(() => get(PATH));
  return html`
    <${Section} title=${t("notices.title")}>
      <${Loaded} from=${settings}>
        ${(/** @type {{channels: Channel[], allowed: string[]}} */ { channels, allowed }) => html`
          ${channels.map((channel) => html`
            <${ChannelCard} key=${channel.id} channel=${channel} onChange=${settings.reload} />`)}
          ${allowed.length
            ? html`<${NewChannel} key="new" allowed=${allowed} onAdded=${settings.reload} />`
            : html`<p class="empty">${t("notices.off")}</p>`}`}
      <//>
    <//>`;
}

/** @param {{channel: Channel, onChange: () => void}} props */
function ChannelCard({ channel, onChange }) {
  const path = `${PATH}/${channel.id}`;
  const [wanted, setWanted] = useState({ kinds: channel.kinds, language: channel.language });
  const [tested, setTested] = useState(/** @type {{ok: boolean, error: string | null, cause: Channel["last_cause"]} | null} */ (null));
  const changed = String([...wanted.kinds].sort()) !== String([...channel.kinds].sort())
    || wanted.language !== channel.language;
  const save = useAction(() => patch(path, wanted).then(onChange));
  const [removing, setRemoving] = useState(false);
  const test = useAction(async () => {
    setTested(null);
    setTested(await post(`${path}/test`));
    onChange();
  });
  const { error, cause } = tested ?? { error: channel.last_error, cause: channel.last_cause };
  const failure = error && causeText(cause, error);
  return html`
    <article class="panel stack" aria-label=${channel.address}>
      <div>
        <h3><code>${channel.address}</code></h3>
        ${channel.last_sent_at && html`
          <p class="muted small">${t("notices.last_sent", { at: dateTime(channel.last_sent_at) })}</p>`}
      </div>
      <${Chips} label=${t("notices.kinds")} value=${wanted.kinds}
        choices=${KINDS.map((kind) => [kind, t(`notices.kind.${kind}`)])}
        onChange=${(/** @type {string[]} */ kinds) => setWanted({ ...wanted, kinds })} />
      <${Chips} label=${t("notices.language")} value=${wanted.language} choices=${[["zh", "中文"], ["en", "English"]]}
        onChange=${(/** @type {string} */ language) => setWanted({ ...wanted, language })} />
      ${tested?.ok && html`<p class="note good" role="status">${t("notices.test_sent")}</p>`}
      <${Problem} error=${save.error || test.error || (failure && t("notices.failed", { cause: failure }))} />
      <div class="row">
        ${changed && html`<button class="button primary" onClick=${save.run}>${t("notices.save")}</button>`}
        <button class="button" aria-busy=${test.busy} onClick=${test.run}>${t("notices.test")}</button>
        <button class="button quiet danger" onClick=${() => setRemoving(true)}>${t("notices.remove")}</button>
      </div>
      ${removing && html`
        <${Confirm} title=${t("notices.remove")} about=${t("notices.remove.about", { address: channel.address })}
          no=${t("notices.remove.no")} act=${() => del(path).then(onChange)} onClose=${() => setRemoving(false)} />`}
    </article>`;
}

/** @param {string} entry One that the operator allows: SCHEME or SCHEME://HOST. */
function exampleOf(entry) {
  const [scheme, host] = entry.split("://");
  const example = EXAMPLES[scheme] ?? `${scheme}://HOST/…`;
  return host && host !== "*" ? example.replace("HOST", host) : example;
}

/** @param {{allowed: string[], onAdded: () => void}} props */
function NewChannel({ allowed, onAdded }) {
  const offersMail = allowed.some(isMail);
  const [way, setWay] = useState(offersMail ? "mail" : "url");
  return html`
    <div class="panel stack">
      <p class="muted">${t("notices.why")}</p>
      ${offersMail && html`
        <${Chips} label=${t("notices.way")} value=${way} onChange=${setWay}
          choices=${[["mail", t("notices.way.mail")], ["url", t("notices.way.url")]]} />`}
      <${way === "mail" ? MailForm : UrlForm} allowed=${allowed} onAdded=${onAdded} />
    </div>`;
}

/** @param {{allowed: string[], onAdded: () => void}} props */
function UrlForm({ allowed, onAdded }) {
  const [url, setUrl] = useState("");
  const [secret, setSecret] = useState(/** @type {string | null} */ (null));
  const add = useAction(async () => {
    setSecret((await post(PATH, { url: url.trim(), language })).secret);
    setUrl("");
    onAdded();
  });
  return html`
    ${secret && html`
      <div class="note stack tight">
        <${CopyField} label=${t("notices.secret")} value=${secret} />
        <p class="small">${t("notices.secret_once")}</p>
      </div>`}
    <form class="stack" onSubmit=${add.run}>
      <${TextField} label=${t("notices.address")} value=${url} onChange=${setUrl} required
        autocomplete="off" autocapitalize="off" spellcheck=${false} />
      <div class="small">
        <p class="muted">${t("notices.allowed")}</p>
        <ul class="plain">${allowed.map((entry) => html`<li><code>${exampleOf(entry)}</code></li>`)}</ul>
      </div>
      <${Problem} error=${add.error} />
      <button class="button" aria-busy=${add.busy}>${t("notices.add")}</button>
    </form>`;
}
