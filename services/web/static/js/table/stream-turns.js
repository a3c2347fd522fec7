// Over HTTP/1.1 all of a browser's tabs share six connections to a server, and a stream keeps one.
// So only the tabs that were used last have a turn at streaming. One that dies holding a turn
// needs no clearing away: the next tabs to be used push it out.
import { randomHex } from "../lib/random.js";
import { recall, remember } from "../lib/storage.js";

const TURNS = 3;
const thisTab = randomHex(8);

/** @type {() => string[]} The last used first. */
const holders = () => recall("streaming", []);
const otherHolders = () => holders().filter((tab) => tab !== thisTab);

export const hasTurn = () => holders().includes(thisTab);

export function takeTurn() {
  remember("streaming", [thisTab, ...otherHolders()].slice(0, TURNS));
}

export function takeFreeTurn() {
  const others = otherHolders();
  if (!hasTurn() && others.length < TURNS) remember("streaming", [...others, thisTab]);
}

export function giveUpTurn() {
  if (hasTurn()) remember("streaming", otherHolders());
}
