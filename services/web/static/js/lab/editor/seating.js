// How the seats of a table stand, with the defaults filled in, and what each may be given.

/** @typedef {import("./shapes.js").Form} Form */
/** @typedef {import("./shapes.js").Kit} Kit */
/** @typedef {import("./shapes.js").Seat} Seat */
/** @typedef {import("./shapes.js").Table} Table */

/** The start of a table that was taken from a replay. */
export const MIDWAY = "midway";

/** @type {(form: Form, kind: string) => string[]} */
export const keysOfKind = ({ seat_keys: keys }, kind) => Object.keys(keys).filter((key) => keys[key].kind === kind);

/** @type {(form: Form, seat: Seat) => string} A game may have two words for the key. */
export const characterOf = (form, seat) =>
  keysOfKind(form, "character").map((key) => seat[key]).find(Boolean) ?? form.terms.default_character;

/** @type {(form: Form, table: Table, name: string) => any} */
export const optionOf = (form, table, name) => table.options[name] ?? form.options[name];

/** @type {(seat: Seat) => boolean} */
export const isAlive = (seat) => seat.alive !== false;

/**
 * Every seat's role, as near to those wished as the mode allows.
 * @type {(form: Form, wished: (string | undefined)[]) => string[]}
 */
export function castOf({ terms: { casts, any_cast: anyCast } }, wished) {
  if (anyCast) return wished.map((role, at) => role ?? casts[0][at]);
  return casts.find((cast) => wished.every((role, at) => !role || role === cast[at])) ?? casts[0] ?? [];
}

/** @type {(form: Form, table: Table) => string[]} */
export const rolesOf = (form, table) => castOf(form, table.seats.map(({ role }) => role));

/** @type {(form: Form, at: number) => string[]} */
export const rolesFor = ({ terms }, at) => (terms.any_cast ? Object.keys(terms.roles) : [...new Set(terms.casts.map((cast) => cast[at]))]);

/** @type {(form: Form, table: Table, at: number) => Seat} What the seat has for each key that it leaves out. */
export function usualOf(form, table, at) {
  const { terms } = form;
  const seat = table.seats[at];
  const usual = { ...terms.usual, ...(at === 0 && table.start === "play" && terms.usual_in_play), ...terms.characters[characterOf(form, seat)]?.values };
  const role = terms.roles[rolesOf(form, table)[at]];
  if (role) {
    usual.max_hp += role.extra_hp[table.seats.length] ?? 0;
    usual.skills = usual.skills?.filter((/** @type {string} */ skill) => !role.withheld.includes(skill));
    // A match may have taken away even those of the role.
    if (table.start === MIDWAY) usual.skills = usual.skills?.concat(role.skills);
  }
  for (const [key, limit] of Object.entries(terms.up_to)) usual[key] = seat[limit] ?? usual[limit];
  return usual;
}

/** @type {(form: Form, table: Table, at: number, key: string) => any} */
export const valueOf = (form, table, at, key) => table.seats[at][key] ?? usualOf(form, table, at)[key];

/** @type {(form: Form, table: Table, at: number, key: string) => number} */
export function mostOf(form, table, at, key) {
  const { up_to: upTo, characters } = form.terms;
  if (key in upTo) return valueOf(form, table, at, upTo[key]);
  return characters[characterOf(form, table.seats[at])]?.most[key] ?? form.seat_keys[key].high;
}

/** @type {(kit: Kit, table: Table, at: number) => string[]} With those that its role adds. */
export function skillsOf({ form, catalog }, table, at) {
  const own = valueOf(form, table, at, "skills") ?? catalog.characters.find(({ id }) => id === characterOf(form, table.seats[at]))?.skills ?? [];
  const added = table.start === MIDWAY ? [] : form.terms.roles[rolesOf(form, table)[at]]?.skills ?? [];
  return [...new Set([...own, ...added])];
}

/** @type {(form: Form, table: Table) => boolean} Whether its deaths leave a game to play, from where it starts. */
export function goesOn(form, table) {
  const alive = table.seats.map(isAlive);
  if (alive.every(Boolean)) return true;
  const roles = rolesOf(form, table);
  /** @param {boolean} living */
  const mix = (living) => String([...new Set(roles.filter((_, at) => alive[at] === living))].sort());
  const isOver = form.terms.endings.some(({ living, dead }) => String(living) === mix(true) && String(dead) === mix(false));
  return !isOver && alive.filter(Boolean).length > 1 && (alive[0] || table.start !== "play");
}

/** @type {(kit: Kit, table: Table, at: number, name: string) => boolean} Whether a skill at the table makes that pile or mark there. */
export function canKeep(kit, table, at, name) {
  const { form, catalog } = kit;
  const { skill, on, passing, settable, outlives_maker: outlivesMaker } = form.terms.kept[name];
  if (!settable || (passing && !["play", MIDWAY].includes(table.start)) || !(`name.${name}` in catalog.texts)) return false;
  if (!skill) return on === "me";
  /** @param {number} seat */
  const general = (seat) => catalog.characters.find(({ id }) => id === characterOf(form, table.seats[seat]));
  /** @param {number} seat */
  const has = (seat) => skillsOf(kit, table, seat).includes(skill);
  /** @param {number} seat */
  const had = (seat) => Boolean(general(seat)?.skills.includes(skill));
  if (on === "me") return has(at) || had(at) || Boolean(general(at)?.gains.includes(skill));
  const able = [...table.seats.keys()].filter((seat) => on === "anyone" || seat !== at);
  const living = able.filter((seat) => isAlive(table.seats[seat]));
  const makers = [living, outlivesMaker ? able : []].flatMap((seats) => [seats.filter(has), seats.filter(had)]).find(({ length }) => length);
  return makers?.length === 1;
}

/** @type {(kit: Kit, table: Table) => Kit["catalog"]["characters"]} Those of the table's packs. */
export function charactersOn({ form, catalog: { characters, packs } }, table) {
  const chosen = optionOf(form, table, "packs");
  return chosen ? characters.filter(({ id }) => packs.some((pack) => chosen.includes(pack.id) && pack.characters.includes(id))) : characters;
}

/** @type {(kit: Kit, table: Table, at: number, key: string) => Kit["catalog"]["characters"]} Those that a seat's list may hold. */
export function charactersFor(kit, table, at, key) {
  const { form } = kit;
  const lists = keysOfKind(form, "characters");
  const taken = table.seats.flatMap((seat, place) => [
    characterOf(form, seat),
    ...lists.flatMap((list) => (place === at && list === key ? [] : seat[list] ?? [])),
  ]);
  const banned = form.terms.from_pool.includes(key) ? optionOf(form, table, "banned") ?? [] : [];
  return charactersOn(kit, table).filter(({ id }) => !taken.includes(id) && !banned.includes(id));
}
