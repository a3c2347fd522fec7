/** @typedef {{seq: number, seat: number, name: string, replaces: string}} Substitution */

/**
 * Who has a seat of a finished match at `seq`, and who takes it over later.
 * @param {Substitution[]} substitutions
 * @param {{seat: number, name: string}} last The seat as the match ended.
 */
export function holdersOf(substitutions, { seat, name }, seq = 0) {
  const later = substitutions.filter((each) => each.seat === seat && each.seq > seq);
  return [...later.map(({ replaces }) => replaces), name];
}
