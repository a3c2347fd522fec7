// Becoming a player: as a guest, or by name and password.
import { ApiError } from "./api.js";
import { boot } from "./boot.js";
import { Chips, Problem, TextField } from "./forms.js";
import { language, t } from "./i18n.js";
import { useAction } from "./tasks.js";
import { h, html, render, useState } from "./view.js";
import { openSession, signUp } from "./visitor.js";
import { Dialog } from "./widgets.js";

/** @typedef {import("./boot.js").Player} Player */
/** @typedef {"guest" | "login" | "register"} Way */

/** @param {unknown} error */
function needsCode(error) {
  return error instanceof ApiError && error.code === "signup_code_required";
}

/**
 * The visitor, made a guest with an invented name if need be.
 * @returns {Promise<Player | null>} Null if a sign-up code was needed and they gave up.
 */
export async function ensurePlayer() {
  if (boot.me) return boot.me;
  try {
    return await signUp({ language });
  } catch (error) {
    if (!needsCode(error)) throw error;
  }
  return new Promise((resolve) => {
    const host = document.body.appendChild(document.createElement("div"));
    /** @param {Player | null} player */
    const finish = (player) => {
      render(null, host);
      host.remove();
      resolve(player);
    };
    const children = h(SignInForm, { onDone: finish, askCode: true });
    render(h(Dialog, { title: t("session.closed"), onClose: () => finish(null), children }), host);
  });
}

/** @param {{onDone: (player: Player) => unknown, ways?: Way[], askCode?: boolean}} props */
export function SignInForm({ onDone, ways = ["guest", "login"], askCode = false }) {
  const [way, setWay] = useState(ways[0]);
  const [name, setName] = useState("");
  const [password, setPassword] = useState("");
  const [code, setCode] = useState(askCode ? "" : null);
  const submit = useAction(async () => {
    if (way === "login") return onDone(await openSession("/api/login", { name, password }));
    const account = way === "guest" ? { name: name.trim() || null } : { name, password };
    try {
      await onDone(await signUp({ ...account, language, signup_code: code }));
    } catch (error) {
      if (needsCode(error)) setCode("");
      throw error;
    }
  });
  return html`
    <form class="stack sign-in" onSubmit=${submit.run}>
      <${Chips} unlabelled label=${t("session.way")} value=${way} onChange=${setWay}
        choices=${ways.map((each) => [each, t(`session.way.${each}`)])} />
      <${TextField} label=${t("session.name")} value=${name} onChange=${setName}
        required=${way !== "guest"} autocomplete="username" autocapitalize="off"
        hint=${way === "guest" ? t("session.name_optional") : undefined} />
      ${way !== "guest" && html`
        <${TextField} label=${t("session.password")} value=${password} onChange=${setPassword}
          type="password" required autocomplete=${way === "login" ? "current-password" : "new-password"}
          hint=${way === "register" ? t("session.password_hint") : undefined} />`}
      ${way !== "login" && code !== null && html`
        <${TextField} label=${t("session.code")} value=${code} onChange=${setCode} required
          autocomplete="off" autocapitalize="off" hint=${t("session.code_hint")} />`}
      <${Problem} error=${submit.error} />
      <button class="button primary" aria-busy=${submit.busy}>${t(`session.submit.${way}`)}</button>
    </form>`;
}
