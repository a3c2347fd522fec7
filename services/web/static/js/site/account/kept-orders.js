// The standing orders that a player takes to their next matches.
import { get, put, withQuery } from "../../lib/api.js";
import { Check, Chips, Problem } from "../../lib/forms.js";
import { hasText, t } from "../../lib/i18n.js";
import { Discards, Favourites, OutsideTurn, PlainAnswers } from "../../lib/order-settings.js";
import { orderWords } from "../../lib/order-words.js";
import { useLoad } from "../../lib/tasks.js";
import { useSaving } from "../../lib/use-saving.js";
import { html, useState } from "../../lib/view.js";
import { Loaded, Section } from "../parts/frame.js";
import { familiesIn, loadCatalog, loadGames } from "../parts/games.js";

/** @typedef {{wants: string, action: string, whom?: "me" | "others"}} KeptRule */
/** @typedef {import("../../lib/order-settings.js").Settings & {rules?: KeptRule[], live?: boolean}} Kept */
/** @typedef {import("../../table/seam.js").Catalog} Catalog */

const PATH = "/api/me/orders";

/** @type {(catalog: Catalog, rule: KeptRule) => string} */
function ruleWords(catalog, { wants, action, whom }) {
  const condition = whom ? t(whom === "me" ? "table.rule.on" : "table.rule.unless_on", { names: t("table.orders.me") }) : "";
  return orderWords(catalog, `table.rule.${action}`, wants) + condition;
}

/** @param {{family: string, first: Kept, catalog: Catalog}} props */
function Form({ family, first, catalog }) {
  const [saved, setSaved] = useState(first);
  const { value: orders, change, error } = useSaving(saved, async (changes) => {
    const reply = await put(withQuery(PATH, { game: family }), { ...saved, ...changes });
    setSaved(reply.orders[family] ?? {});
  });
  const { rules = [], live = false } = orders;
  const shared = { orders, catalog, onChange: change };
  return html`
    <${OutsideTurn} ...${shared} />
    <${PlainAnswers} ...${shared} />
    <div><${Favourites} ...${shared} /><${Discards} ...${shared} /></div>
    ${rules.map((rule) => html`
      <div class="row apart">
        <span>${ruleWords(catalog, rule)}</span>
        <button type="button" class="button small danger" onClick=${() => change({ rules: rules.filter((other) => other !== rule) })}>
          ${t("table.orders.revoke")}
        </button>
      </div>`)}
    <${Check} label=${t("account.orders.live")} checked=${live} onChange=${(/** @type {boolean} */ on) => change({ live: on })} />
    <${Problem} error=${error} />`;
}

/** @type {(family: string | null) => Promise<{family: string, families: string[], first: Kept, catalog: Catalog}>} */
async function load(family) {
  const families = familiesIn(await loadGames());
  const modes = families.find(([game]) => game.family === family) ?? families[0];
  const [{ orders }, catalog] = await Promise.all([get(PATH), loadCatalog(modes[0].id)]);
  const first = orders[modes[0].family] ?? {};
  // A rule may name a skill that only another mode has.
  const lacks = first.rules?.some((/** @type {KeptRule} */ { wants }) => !(`name.${wants}` in catalog.texts));
  const others = await Promise.all((lacks ? modes : []).map(({ id }) => loadCatalog(id)));
  const texts = Object.assign({}, ...others.map((each) => each.texts), catalog.texts);
  return { family: modes[0].family, families: families.map(([game]) => game.family), first, catalog: { ...catalog, texts } };
}

export function KeptOrders() {
  const [wanted, setWanted] = useState(/** @type {string | null} */ (null));
  const loading = useLoad(() => load(wanted), [wanted]);
  /** @param {Awaited<ReturnType<typeof load>>} loaded */
  const show = ({ families, ...form }) => html`
    <${Chips} label=${t("site.game")} unlabelled value=${wanted ?? form.family} onChange=${setWanted}
      choices=${families.map((id) => [id, t(hasText(`family.${id}`) ? `family.${id}` : `game.${id}`)])} />
    <${Form} key=${form.family} ...${form} />`;
  return html`
    <${Section} title=${t("account.orders")}>
      <div class="panel stack" id="orders">
        <p class="muted">${t("account.orders.about")}</p>
        <${Loaded} from=${loading}>${show}<//>
      </div>
    <//>`;
}
