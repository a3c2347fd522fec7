// A notice channel's card and the form for a new one, whether it is a player's or a group's.
import { del, patch, post } from "./api.js";
import { causeText } from "./causes.js";
import { Confirm } from "./confirm.js";
import { Chips, Problem, SelectField, TextField } from "./forms.js";
import { t } from "./i18n.js";
import { CopyField } from "./share.js";
import { useAction } from "./tasks.js";
import { dateTime } from "./time.js";
import { html, useState } from "./view.js";
import { toast } from "./widgets.js";
import { zoneChoices } from "./zones.js";

/**
 * @typedef {object} Channel
 * @property {string} id
 * @property {string} service
 * @property {string | null} timezone
 * @property {string} address With its secrets masked.
 * @property {string} language
 * @property {string[]} kinds
 * @property {string | null} last_sent_at
 * @property {string | null} last_error
 * @property {import("./causes.js").Cause | null} last_cause
 */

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

/**
 * @param {{channel: Channel, path: string, onChange: () => void, onRemoved?: () => void,
 *   title?: string, ofGroup?: boolean}} props `title` stands in for its address.
 */
export function ChannelCard({ channel, path, onChange, onRemoved, title, ofGroup }) {
  const zone = ofGroup ? channel.timezone ?? "UTC" : undefined;
  const [wanted, setWanted] = useState({ kinds: channel.kinds, language: channel.language, timezone: zone });
  const [tested, setTested] = useState(/** @type {{ok: boolean, error: string | null, cause: Channel["last_cause"]} | null} */ (null));
  const changed = String([...wanted.kinds].sort()) !== String([...channel.kinds].sort())
    || wanted.language !== channel.language || wanted.timezone !== zone;
  const save = useAction(() => patch(path, wanted).then(onChange));
  const [removing, setRemoving] = useState(false);
  const test = useAction(async () => {
    setTested(null);
    /** @type {NonNullable<typeof tested>} */
    const delivery = await post(`${path}/test`);
    // The card is about to go.
    if (delivery.cause?.code === "push_subscription_gone") toast(causeText(delivery.cause, ""), "bad");
    setTested(delivery);
    onChange();
  });
  const { error, cause } = tested ?? { error: channel.last_error, cause: channel.last_cause };
  const failure = error && causeText(cause, error);
  return html`
    <article class=${ofGroup ? "stack" : "panel stack"} aria-label=${title ?? channel.address}>
      <div>
        <h3>${title ?? html`<code>${channel.address}</code>`}</h3>
        ${channel.last_sent_at && html`
          <p class="muted small">${t("notices.last_sent", { at: dateTime(channel.last_sent_at) })}</p>`}
      </div>
      <${Chips} label=${t(ofGroup ? "group.kinds" : "notices.kinds")} value=${wanted.kinds}
        choices=${KINDS.map((kind) => [kind, t(ofGroup && kind === "waiting" ? "group.kind.waiting" : `notices.kind.${kind}`)])}
        onChange=${(/** @type {string[]} */ kinds) => setWanted({ ...wanted, kinds })} />
      <${Chips} label=${t("notices.language")} value=${wanted.language} choices=${[["zh", "中文"], ["en", "English"]]}
        onChange=${(/** @type {string} */ language) => setWanted({ ...wanted, language })} />
      ${zone && html`
        <${SelectField} label=${t("group.zone")} value=${wanted.timezone} choices=${zoneChoices(zone)}
          onChange=${(/** @type {string} */ timezone) => setWanted({ ...wanted, timezone })} />`}
      ${tested?.ok && html`<p class="note good" role="status">${t("notices.test_sent")}</p>`}
      <${Problem} error=${save.error || test.error || (failure && t("notices.failed", { cause: failure }))} />
      <div class="row">
        ${changed && html`<button class="button primary" onClick=${save.run}>${t("notices.save")}</button>`}
        <button class="button" aria-busy=${test.busy} onClick=${test.run}>${t("notices.test")}</button>
        <button class="button quiet danger" onClick=${() => setRemoving(true)}>${t("notices.remove")}</button>
      </div>
      ${removing && html`
        <${Confirm} title=${t("notices.remove")} about=${t("notices.remove.about", { address: title ?? channel.address })}
          no=${t("notices.remove.no")} act=${() => del(path).then(onRemoved).then(onChange)} onClose=${() => setRemoving(false)} />`}
    </article>`;
}

/** @param {string} entry One that the operator allows: SCHEME or SCHEME://HOST. */
function exampleOf(entry) {
  const [scheme, host] = entry.split("://");
  const example = EXAMPLES[scheme] ?? `${scheme}://HOST/…`;
  return host && host !== "*" ? example.replace("HOST", host) : example;
}

/**
 * @param {{allowed: string[], add: (url: string) => Promise<unknown>, label: string}} props
 */
export function UrlForm({ allowed, add, label }) {
  const [url, setUrl] = useState("");
  const adding = useAction(() => add(url.trim()).then(() => setUrl("")));
  return html`
    <form class="stack" onSubmit=${adding.run}>
      <${TextField} label=${label} value=${url} onChange=${setUrl} required
        autocomplete="off" autocapitalize="off" spellcheck=${false} />
      <div class="small">
        <p class="muted">${t("notices.allowed")}</p>
        ${allowed.map((entry) => html`<p><code>${exampleOf(entry)}</code></p>`)}
      </div>
      <${Problem} error=${adding.error} />
      <button class="button" aria-busy=${adding.busy}>${t("notices.add")}</button>
    </form>`;
}

/** @param {{secret: string | null}} props */
export function SigningSecret({ secret }) {
  return secret && html`
    <div class="note stack tight">
      <${CopyField} label=${t("notices.secret")} value=${secret} />
      <p class="small">${t("notices.secret_once")}</p>
    </div>`;
}
