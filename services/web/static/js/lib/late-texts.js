// Words that a page fetches only when it draws the part that needs them.
import { get } from "./api.js";
import { Problem } from "./forms.js";
import { addTexts, language } from "./i18n.js";
import { useLoad } from "./tasks.js";
import { h, html } from "./view.js";

/** @type {Set<string>} */
const fetched = new Set();

/**
 * A component that is drawn once the texts of `area`, a name in `services/web/texts`, are here.
 * @template Props
 * @param {string} area
 * @param {(props: Props) => import("./view.js").Children} Component
 * @returns {(props: Props) => import("./view.js").Children}
 */
export function withTexts(area, Component) {
  return (props) => {
    const { error, reload } = useLoad(async () => {
      if (!fetched.has(area)) addTexts(await get(`/texts/${area}`, { language }));
      fetched.add(area);
    });
    return fetched.has(area) ? h(/** @type {any} */ (Component), /** @type {any} */ (props)) : html`<${Problem} error=${error} onRetry=${reload} />`;
  };
}
