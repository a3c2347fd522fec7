import { patch, post } from "../lib/api.js";
import { boot } from "../lib/boot.js";
import { Confirm } from "../lib/confirm.js";
import { Problem, TextField } from "../lib/forms.js";
import { t } from "../lib/i18n.js";
import { leaveFor } from "../lib/navigation.js";
import { CopyField, LocalOnly } from "../lib/share.js";
import { useAction } from "../lib/tasks.js";
import { dateTime } from "../lib/time.js";
import { html, useState } from "../lib/view.js";
import { toast } from "../lib/widgets.js";
import { KeptOrders } from "./account/kept-orders.js";
import { Mutes } from "./account/mutes.js";
import { Notices } from "./account/notices.js";
import { OwnData } from "./account/own-data.js";
import { RestSections } from "./account/rest.js";
import { Heading, Section, loginAddress, startPage } from "./parts/frame.js";

/** @typedef {import("../lib/boot.js").Player} Player */

/** @param {{me: Player}} props */
function KeepAccount({ me }) {
  const [name, setName] = useState(me.name);
  const [password, setPassword] = useState("");
  const save = useAction(async () => {
    await patch("/api/me", { name, password: password || null });
    await leaveFor("/account", "replace");
  });
  return html`
    <${Section} title=${t("account.keep")}>
      <form class="panel stack" onSubmit=${save.run}>
        <p class="muted">${t("account.keep_why")}</p>
        <${TextField} label=${t("session.name")} value=${name} onChange=${setName} required
          autocomplete="username" autocapitalize="off" />
        <${TextField} label=${t("session.password")} value=${password} onChange=${setPassword}
          type="password" autocomplete="new-password" hint=${t("account.password_optional")} />
        <${Problem} error=${save.error} />
        <button class="button primary" aria-busy=${save.busy}>
          ${password ? t("session.submit.register") : t("account.rename")}
        </button>
      </form>
    <//>`;
}

/** @param {{me: Player}} props */
function ChangePassword({ me }) {
  const [current, setCurrent] = useState("");
  const [password, setPassword] = useState("");
  const save = useAction(async () => {
    await patch("/api/me", { password, current_password: current });
    setCurrent("");
    setPassword("");
    toast(t("account.password_changed"));
  });
  return html`
    <${Section} title=${t("session.password")}>
      <form class="panel stack" onSubmit=${save.run}>
        <input hidden readonly autocomplete="username" value=${me.name} />
        <${TextField} label=${t("account.current_password")} value=${current} onChange=${setCurrent}
          type="password" required autocomplete="current-password" />
        <${TextField} label=${t("account.new_password")} value=${password} onChange=${setPassword}
          type="password" required autocomplete="new-password" hint=${t("session.password_hint")} />
        <${Problem} error=${save.error} />
        <button class="button" aria-busy=${save.busy}>${t("account.change_password")}</button>
      </form>
    <//>`;
}

function OtherBrowser() {
  const [link, setLink] = useState(/** @type {{url: string, qr: string, expires_at: string} | null} */ (null));
  const make = useAction(async () => setLink(await post("/api/me/links")));
  return html`
    <${Section} title=${t("link.section")}>
      <div class="panel stack">
        <p class="muted">${t("link.why")}</p>
        ${link && html`
          <img class="qr" src=${link.qr} alt=${t("link.qr")} />
          <${CopyField} label=${t("link.label")} value=${link.url} />
          <${LocalOnly} link=${link.url} />
          <p class="note">${t("link.warning", { at: dateTime(link.expires_at) })}</p>`}
        <${Problem} error=${make.error} />
        <button class="button" aria-busy=${make.busy} onClick=${make.run}>
          ${link ? t("link.make_another") : t("link.make")}
        </button>
      </div>
    <//>`;
}

/** @param {{me: Player}} props */
function LogOut({ me }) {
  const [asking, setAsking] = useState(false);
  const logOut = async () => {
    await post("/api/logout");
    await leaveFor("/");
  };
  const leave = useAction(logOut);
  return html`
    <button class="button" onClick=${me.guest ? () => setAsking(true) : leave.run}>${t("account.log_out")}</button>
    <${Problem} error=${leave.error} />
    ${asking && html`
      <${Confirm} title=${t("account.log_out")} about=${t("account.guest_log_out", { name: me.name })}
        yes=${t("account.log_out_anyway")} no=${t("account.stay")} act=${logOut} onClose=${() => setAsking(false)} />`}`;
}

const { me } = boot;
if (!me) location.replace(loginAddress());
else {
  startPage(() => html`
    <${Heading} glyph="名" title=${me.name} lead=${me.guest ? t("account.guest") : t("account.member")}>
      ${boot.params.admin && html`<a class="button" href="/admin">${t("title.admin")}</a>`}
      <${LogOut} me=${me} />
    <//>
    <div class="columns">
      <div class="stack">
        <${me.guest ? KeepAccount : ChangePassword} me=${me} />
        <${RestSections} />
        <${KeptOrders} />
        <${OtherBrowser} />
        <${Mutes} />
      </div>
      <div class="stack">
        <${Notices} />
        <${OwnData} me=${me} />
      </div>
    </div>`);
}
