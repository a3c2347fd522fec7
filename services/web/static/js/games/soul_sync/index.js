import { apply } from "./apply.js";
import { Board, cardsOnBoard } from "./board.js";
import { Card } from "./card.js";
import { pace, soundOf } from "./effects.js";
import { pickerFor } from "./pickers.js";
import { Portrait } from "./seat.js";
import { optionalSkills, seatName } from "./words.js";

/** @type {import("../../table/seam.js").GamePage} */
export const page = {
  Board,
  Card,
  Portrait,
  apply,
  cardsOnBoard,
  family: "soul_sync",
  habits: { trap: ["always", "until_turn", "never"] },
  opensTurn: ({ type }) => type === "turn_began",
  optionalSkills,
  pace,
  pickerFor,
  seatName,
  soundOf,
  vitals: ".unit .meter",
};
