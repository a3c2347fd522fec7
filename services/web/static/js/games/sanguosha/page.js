import { html } from "../../lib/view.js";
import { apply } from "./apply.js";
import { Board, cardsOnBoard } from "./board.js";
import { Card } from "./card.js";
import { pace, soundOf } from "./effects.js";
import { ModeContext } from "./mode.js";
import { pickerFor } from "./pickers.js";
import { Portrait } from "./plate.js";
import { optionalSkills, seatName, whereIs } from "./words.js";

/** @type {(mode: import("./mode.js").Mode) => import("../../table/seam.js").GamePage} */
export const pageOf = (mode) => ({
  Board: (props) => html`<${ModeContext.Provider} value=${mode}><${Board} ...${props} /><//>`,
  Card,
  Portrait,
  apply(view, event) {
    const next = apply(view, event);
    return mode.changes?.[event.type]?.(next, event, view) ?? next;
  },
  cardsOnBoard,
  family: "sanguosha",
  hidesRoles: Boolean(mode.guessable),
  likelyDraws: ["ex_nihilo", "peach", "slash"],
  optionalSkills,
  pace,
  pickerFor,
  seatName,
  soundOf,
  voicesOf: ({ type, skill, card }) => (["skill_fired", "card_used", "card_played"].includes(type) ? [skill, card?.name] : []),
  whereIs,
  opensTurn: ({ type }) => type === "turn_began",
  vitals: ".seat .vitals",
  habits: {
    dodge: ["always", "never"],
    slash: ["always", "never"],
    peach: ["self", "seats", "never"],
    nullification: ["this_card", "until_turn", "unless_seats", "never"],
  },
});
