// Where the profiles of a comparison part, and which movable timing lies behind that.

/** @typedef {import("./timeline.js").Place} Place */
/** @typedef {import("./timeline.js").Timing} Timing */
/**
 * @typedef {object} Profile
 * @property {string} id
 * @property {string} name
 * @property {boolean} own
 * @property {boolean} ok
 * @property {string[]} problems
 * @property {string[]} unasked
 * @property {import("./timeline.js").TracedTurn[]} timeline
 * @property {Place | null} differs
 * @property {Place | null} instead What the scenario's own profile has there.
 */
/** @typedef {{at: Place, places: Map<Profile, Place>}} Parting `at` is in the scenario's own profile. */

/** @type {(one: Place, other: Place) => number} */
const inOrder = (one, other) => one[0] - other[0] || one[1] - other[1] || one[2] - other[2];

/** @type {(profile: Profile, place: Place) => import("./timeline.js").Stop | undefined} */
export const stopAt = ({ timeline }, [turn, stop]) => timeline[turn]?.stops[stop];

/**
 * The earliest first. Profiles that leave `own` at the same line share one.
 * @param {Profile[]} profiles
 * @param {Profile} own
 */
export function partingsOf(profiles, own) {
  /** @type {Parting[]} */
  const partings = [];
  for (const profile of profiles) {
    const { differs, instead } = profile;
    if (profile === own || !differs || !instead) continue;
    const shared = partings.find(({ at }) => inOrder(at, instead) === 0);
    if (shared) shared.places.set(profile, differs);
    else partings.push({ at: instead, places: new Map([[own, instead], [profile, differs]]) });
  }
  return partings.sort((one, other) => inOrder(one.at, other.at));
}

/**
 * The timing at which the first of the parting's lines stands, if the profiles place it differently.
 * @param {Profile[]} profiles
 * @param {Parting} parting
 * @returns {{timing: Timing, placed: Map<Profile, Place | undefined>} | undefined}
 */
export function timingBehind(profiles, { places }) {
  const sides = [...places].sort((one, other) => inOrder(one[1], other[1]));
  const [turn, stop] = sides[0][1];
  // A profile may have one more moment before the turn's first.
  for (const [side, place] of sides.filter(([, at]) => at[0] === turn && at[1] <= stop + 1)) {
    for (const timing of stopAt(side, place)?.timings ?? []) {
      const placed = new Map(profiles.map((profile) => [profile, nearest(profile, timing, progress(side, place))]));
      const moments = [...places.keys()].map((profile) => {
        const at = placed.get(profile);
        return at && stopAt(profile, at)?.id;
      });
      if (new Set(moments).size > 1) return { timing, placed };
    }
  }
  return undefined;
}

/** @type {(profile: Profile, place: Place) => number} In turns. */
const progress = ({ timeline }, [turn, stop]) => turn + stop / timeline[turn].stops.length;

/**
 * Its time that lies nearest to `turns`.
 * @param {Profile} profile
 * @param {Timing} timing
 * @param {number} turns
 */
function nearest(profile, timing, turns) {
  /** @type {Place[]} */
  const places = [];
  profile.timeline.forEach(({ stops }, turn) => stops.forEach(({ timings }, stop) => {
    if (timings.some(({ id }) => id === timing.id)) places.push([turn, stop, 0]);
  }));
  /** @param {Place} place */
  const away = (place) => Math.abs(progress(profile, place) - turns);
  return /** @type {Place | undefined} */ (places.sort((one, other) => away(one) - away(other))[0]);
}
