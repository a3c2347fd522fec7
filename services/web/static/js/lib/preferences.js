import { language, setLanguage, t } from "./i18n.js";
import { remember } from "./storage.js";
import { html, useState } from "./view.js";
import { Icon } from "./widgets.js";

/** The switches for language and for light or dark. */
export function Preferences() {
  const page = document.documentElement;
  const [, redraw] = useState(page.dataset.theme);
  const dark = page.dataset.theme === "dark";
  const other = language === "zh" ? "en" : "zh";
  const switchTheme = () => {
    const theme = dark ? "light" : "dark";
    // Going back to what the system shows means following the system again.
    remember("theme", matchMedia(`(prefers-color-scheme: ${theme})`).matches ? null : theme);
    page.dataset.theme = theme;
    redraw(theme);
  };
  return html`
    <button type="button" class="button quiet square" lang=${other}
      title=${t("common.other_language")} aria-label=${t("common.other_language")}
      onClick=${() => setLanguage(other)}>${t("common.other_language_short")}</button>
    <button type="button" class="button quiet square" onClick=${switchTheme}
      aria-label=${dark ? t("common.to_light") : t("common.to_dark")}>
      <${Icon} name=${dark ? "sun" : "moon"} />
    </button>`;
}
