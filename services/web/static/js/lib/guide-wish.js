// What this browser's player has asked of the guide. Until they ask, the table decides.
import { recall, remember } from "./storage.js";

export const NEXT_MATCH = "next";
export const NO_MATCH = "none";

/** @returns {string | null} The id of the match to be guided through, or one of the above. */
export const guideWish = () => recall("guide", null);

/** @type {(wish: string) => void} */
export const wishForGuide = (wish) => remember("guide", wish);
