// Standing orders: the rules that each habit comes to.
import { put } from "../lib/api.js";

/** @typedef {import("./match.js").Order} Order */
/** @typedef {import("./match.js").Table} Table */
/** @typedef {import("./seam.js").Habit} Habit */

/** @type {(habit: Habit) => boolean} */
export const needsSeats = (habit) => habit === "seats" || habit === "unless_seats";

/** @type {(order: Order) => boolean} */
const lapses = (order) => Boolean(order.occasion || order.until_my_turn);

/**
 * @param {Habit} habit
 * @param {string} wants
 * @param {number[]} seats
 * @param {number | undefined} occasion
 * @returns {Order[]}
 */
export function rulesFor(habit, wants, seats, occasion) {
  switch (habit) {
    case "always":
      return [{ wants, action: "use" }];
    case "never":
      return [{ wants, action: "pass" }];
    case "self":
    case "seats":
      return [
        { wants, action: "use", on: seats },
        { wants, action: "pass", unless_on: seats },
      ];
    case "this_card":
      return [{ wants, action: "pass", occasion }];
    case "until_turn":
      return [{ wants, action: "pass", until_my_turn: true }];
    case "unless_seats":
      return [{ wants, action: "pass", unless_on: seats }];
  }
}

/** @type {(table: Table, changes: import("./match.js").Orders) => Promise<unknown>} */
export const changeOrders = ({ session, match }, changes) =>
  session.act("orders", { ...match.room.orders, ...changes }, put);

/**
 * New rules go first. They replace the old ones for the same thing, but one that lapses
 * leaves the lasting ones to come back.
 * @param {Table} table
 * @param {Order[]} rules
 */
export function addRules(table, rules) {
  const [rule] = rules;
  const kept = (table.match.room.orders?.rules ?? []).filter(
    (old) => old.wants !== rule.wants || (lapses(rule) && !lapses(old)),
  );
  return changeOrders(table, { rules: [...rules, ...kept] });
}
