import { ForkNote } from "../lib/forks.js";
import { language, listOf, t } from "../lib/i18n.js";
import { word } from "../lib/phrases.js";
import { html } from "../lib/view.js";
import { clockWords } from "./clock.js";

/**
 * What the table is played with: its clock, and each option that is not the usual one.
 * @param {{table: import("./match.js").Table}} props
 */
export function Terms({ table: { match, game, catalog } }) {
  const { room } = match;
  /** @param {unknown} value */
  const spelled = (value) => String([value].flat().sort());
  /** @param {import("./match.js").GameInfo["option_fields"][number]} field */
  const words = ({ name, kind }) => {
    const [label, value] = [word(catalog.texts, `option.${name}`), room.options[name]];
    if (kind === "flag") return t("table.terms.option", { label, value: t(value ? "table.terms.on" : "table.terms.off") });
    /** @param {string} each */
    const choice = (each) => word(catalog.texts, kind === "characters" ? `character.${each}` : `option.${name}.${each}`);
    return t("table.terms.option", { label, value: kind === "number" ? value : listOf([value].flat().map(choice)) });
  };
  const unusual = game.option_fields.filter((field) => spelled(room.options[field.name]) !== spelled(field.default));
  const terms = [
    ...(room.name ? [game.title[language]] : []),
    t("table.terms.seats", { n: room.size }),
    clockWords(room),
    t(room.public ? "table.terms.public" : room.club ? "table.terms.club" : "table.terms.private"),
    t(room.rated ? "table.terms.rated" : "table.terms.unrated"),
    ...(room.watchers === "anyone" ? [] : [t(`table.terms.watchers.${room.watchers}`)]),
    ...(room.vacation_days ? [t("table.terms.vacation", { n: room.vacation_days })] : []),
    ...unusual.map(words),
  ];
  return html`<ul class="terms">${terms.map((term) => html`<li class="tag">${term}</li>`)}</ul><${ForkNote} fork=${room.fork} />`;
}
