// What the lab's routes send.

/** @typedef {Record<string, any>} Table A scenario's table, as the editor sets it. */
/** @typedef {{number: number, text: string, played: boolean, late: boolean}} Step */
/** @typedef {{prompt: import("../table/seam.js").Prompt, view: import("../table/seam.js").View, behind: import("../table/seam.js").Card[]}} Asked */
/** @typedef {import("../table/seam.js").Choice & {prompt: string}} Answer */
/** @typedef {{id: string, text: string} & Record<string, any>} Ruling */

/**
 * `POST /api/scenarios/play`.
 * @typedef {object} Played
 * @property {string} text
 * @property {string} title
 * @property {string} game
 * @property {boolean} ok
 * @property {string[]} problems
 * @property {string[]} warnings
 * @property {any[]} timeline
 * @property {Table} table
 * @property {Step[]} steps
 * @property {import("../table/seam.js").View} view With everything open.
 * @property {Asked[]} asked
 * @property {import("../table/seam.js").FeedEvent[]} recent
 * @property {number[] | null} winners
 * @property {import("../table/seam.js").Catalog | null} catalog
 * @property {boolean} comparable
 */

export {};
