// What a mode adds to the family's board. Each has a folder beside this one, which only its tables load.
import { createContext } from "../../lib/view.js";

/** @typedef {import("./shapes.js").View} View */
/** @typedef {import("./shapes.js").Seat} Seat */
/** @typedef {import("./shapes.js").Catalog} Catalog */
/** @typedef {import("../../table/seam.js").Children} Children */
/** @typedef {{view: View, catalog: Catalog, picking?: import("../../table/seam.js").Picking | null}} SceneProps */
/** @typedef {{view: View, seat: Seat, catalog: Catalog}} SeatProps */

/**
 * @typedef {object} Mode
 * @property {import("./apply.js").Changes} [changes] For its own events, and after the family's for the others.
 * @property {string[]} [guessable] The roles that are secret. Without any, seats of one role are allies.
 * @property {(props: SceneProps) => Children} [Opening] The tray until generals enter, in which every prompt is answered.
 * @property {(props: SceneProps & {recent: import("../../table/seam.js").FeedEvent[]}) => Children} [Extras] In the arena from then on.
 * @property {(props: SeatProps) => Children} [Retinue] With each seat.
 * @property {(seat: Seat, catalog: Catalog) => Record<string, import("../../table/tips.js").Entry[]>} [detailsOf] By their headings.
 */

export const ModeContext = createContext(/** @type {Mode} */ ({}));

/** @type {(mode: Mode, view: View, seat: Seat) => boolean} The viewer's, for all to see. */
export const isAlly = ({ guessable }, { seats, you }, { seat, role }) =>
  !guessable && you !== null && seat !== you && role !== null && role === seats[you - 1].role;
