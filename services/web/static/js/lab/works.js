// The scenarios that were last worked on in this browser.
import { recall, remember } from "../lib/storage.js";

/**
 * @typedef {object} Work
 * @property {string} id
 * @property {string} at
 * @property {string} title
 * @property {string} text
 * @property {string | null} typed What was typed over it and has not been accepted.
 * @property {import("./shapes.js").Table | null} table Likewise, what was set by tapping.
 * @property {string[]} future The furthest text that Redo leads to, if any.
 */

const KEY = "lab.works";
const MOST_WORKS = 12;

/** @returns {Work[]} The latest first. */
export const recentWorks = () => recall(KEY, []);

/** @param {Omit<Work, "at">} work */
export function keepWork(work) {
  const others = recentWorks().filter(({ id }) => id !== work.id);
  const isEmpty = !work.text && !work.typed && !work.table;
  remember(KEY, isEmpty ? others : [{ ...work, at: new Date().toISOString() }, ...others].slice(0, MOST_WORKS));
}

/** @param {string} id */
export function forgetWork(id) {
  remember(KEY, recentWorks().filter((work) => work.id !== id));
}
