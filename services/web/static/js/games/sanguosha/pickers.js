// Trays for the prompts that deserve more than a row of cards.
import { t } from "../../lib/i18n.js";
import { html } from "../../lib/view.js";
import { takesAll } from "../../table/picking.js";
import { SeatChoices, Shelf, Tray, offered, shownCard } from "../../table/tray.js";
import { Card } from "./card.js";
import { Forms } from "./forms.js";
import { nameOf, seatName } from "./words.js";

/** @typedef {Omit<import("../../table/seam.js").PickerProps, "view"> & {view: import("./shapes.js").View}} Props */

/** @type {(props: Props, ids: number[]) => import("../../table/seam.js").Children} */
const cards = ({ catalog, picking }, ids) =>
  ids.map((id) => html`<${Card} key=${id} card=${shownCard(picking.prompt, id)} catalog=${catalog} spot=${picking.card(id)} />`);

/** @type {(props: Props) => string} */
const causeOf = ({ catalog, picking: { prompt } }) => (prompt.about ? nameOf(catalog, prompt.about) : t("table.tray"));

/**
 * 观星 asks twice: which cards stay on top and in what order, then the order of the rest.
 * @param {Props} props
 */
function Stars(props) {
  const { picking } = props;
  const kind = picking.prompt.say === "say.order_top" ? "order_top" : picking.prompt.kind;
  const ids = offered(picking.prompt, "cards");
  /** @param {number} id */
  const place = (id) => picking.card(id).order;
  return html`
    <${Tray} title=${causeOf(props)}>
      <div class="numbered"><${Shelf} label=${t(`sanguosha.${kind}.placed`)}>${cards(props, ids.filter(place).sort((a, b) => place(a) - place(b)))}<//></div>
      <${Shelf} label=${t(`sanguosha.${kind}.rest`)}>${cards(props, ids.filter((id) => !place(id)))}<//>
      <p class="muted small">${t("sanguosha.arrange.how")}</p>
    <//>`;
}

/** @param {Props} props */
function Harvest(props) {
  const { view, catalog, recent, picking } = props;
  const since = recent.slice(recent.map(({ reason }) => reason).lastIndexOf("reveal") + 1);
  const taken = since.filter(({ source, to }) => source?.zone === "processing" && to.zone === "hand");
  return html`
    <${Tray} title=${causeOf(props)}>
      <${Shelf}>
        ${cards(props, offered(picking.prompt, "cards"))}
        ${taken.map((move) => html`
          <figure class="taken">
            <${Card} card=${move.cards[0]} catalog=${catalog} />
            <figcaption>${seatName(view, move.to.seat, catalog)}</figcaption>
          </figure>`)}
      <//>
    <//>`;
}

/** @param {Props} props */
function Gifts(props) {
  const { view, catalog, picking } = props;
  return html`
    <${Tray} title=${causeOf(props)}>
      <${Shelf}>${cards(props, offered(picking.prompt, "cards"))}<//>
      <${SeatChoices} picking=${picking} label=${t("sanguosha.give_to")}
        seatName=${(/** @type {number} */ seat) => (seat === view.you ? t("sanguosha.myself") : seatName(view, seat, catalog))} />
    <//>`;
}

/** @param {Props} props */
function TheirCards(props) {
  const { view, catalog, picking } = props;
  const owner = view.seats[Number(picking.prompt.on) - 1];
  /** @param {number} id */
  const areaOf = (id) => /** @type {const} */ (["equipment", "judging"]).find((area) => owner[area].some((card) => card.id === id)) ?? "hand";
  return html`
    <${Tray} title=${`${causeOf(props)} · ${seatName(view, owner.seat, catalog)}`}>
      <div class="areas">
        ${["hand", "equipment", "judging"].map((area) => {
          const ids = offered(picking.prompt, "cards").filter((id) => areaOf(id) === area);
          return ids.length > 0 && html`<${Shelf} label=${t(`sanguosha.${area}`)}>${cards(props, ids)}<//>`;
        })}
      </div>
    <//>`;
}

/** @type {import("../../table/seam.js").GamePage["pickerFor"]} */
export function pickerFor(prompt) {
  const { kind, about, on, shown, options } = prompt;
  if (options.some(({ character }) => character)) return { Picker: Forms, whole: false };
  // A mode draws its own choice of generals.
  if (["general", "draft", "line_up"].includes(kind)) return { whole: true };
  if (kind === "arrange" || kind === "order") {
    // The cards begin as they lie, so Confirm alone changes nothing.
    return { Picker: Stars, whole: true, start: { option: 0, cards: offered(prompt, "cards"), targets: [] } };
  }
  if (kind === "pick" && about === "harvest") return { Picker: Harvest, whole: false };
  // Each side of a contest picks from their own hand, whoever it is aimed at.
  if (kind === "pick" && on && prompt.options[0].do !== "contest") return { Picker: TheirCards, whole: false };
  if (kind === "give" && shown?.length) return { Picker: Gifts, whole: false };
  // Cards that are there for the taking begin picked, so Confirm alone takes them.
  const { cards: pick, targets } = options[0];
  const isHandout = ["invoke", "pick"].includes(kind) && pick && !targets && takesAll(pick) && pick.among.every((id) => shownCard(prompt, id));
  if (isHandout) return { whole: false, start: { option: 0, cards: pick.among, targets: [] } };
  return null;
}
