// Builds an answer from taps. It knows only that any pick within one option's bounds is legal.

/** @typedef {import("./seam.js").Catalog} Catalog */
/** @typedef {import("./seam.js").Choice} Choice */
/** @typedef {import("./seam.js").Option} Option */
/** @typedef {import("./seam.js").Pick} Pick */
/** @typedef {import("./seam.js").Prompt} Prompt */

/**
 * Options that a player thinks of as one thing. The rules split them where a combination matters.
 * @typedef {object} Action
 * @property {string} key
 * @property {Option} sample
 * @property {number[]} options Indexes into the prompt's.
 * @property {boolean} byCard Tapping one of its cards starts it. The others need their button.
 * @property {boolean} bare There is nothing to pick for it.
 * @property {boolean} aimsFirst Its seats come in set groups, which decide the cards.
 * @property {string} [menu] The skill whose one button leads to this action and its fellows.
 */

/**
 * @typedef {object} Selection
 * @property {string | null} action The key of the action that the player pressed, or its `menu`, if any.
 * @property {number[]} cards
 * @property {number[]} targets
 */

/** @type {Selection} */
export const NOTHING = { action: null, cards: [], targets: [] };

/** A skill with more ways than this would crowd the prompt bar. */
const MOST_BUTTONS = 3;

/** @type {Pick} */
const NO_PICK = { among: [], min: 0, max: 0 };

/** @type {(pick: Pick | undefined, items: number[]) => boolean} */
const allows = (pick = NO_PICK, items) =>
  items.length <= pick.max && items.every((item) => pick.among.includes(item));

/** @type {(pick: Pick | undefined, items: number[]) => boolean} */
export const satisfies = (pick = NO_PICK, items) => allows(pick, items) && items.length >= pick.min;

/** @type {(items: number[], item: number) => number[]} */
const without = (items, item) => items.filter((other) => other !== item);

/** @type {(pick: Pick | undefined) => boolean} It leaves nothing to choose. */
export const takesAll = (pick = NO_PICK) => pick.min === pick.among.length;

/** @type {(items: number[], item: number) => number[][]} One too many takes another's place, the oldest's if it can. */
const swaps = (items, item) => [...items.map((old) => [...without(items, old), item]), [item]];

/**
 * Everything but `pass`, plain uses of a card first.
 * @param {Prompt} prompt
 * @param {Catalog} catalog
 * @returns {Action[]}
 */
export function actionsOf(prompt, catalog) {
  const skills = new Set(catalog.characters.flatMap((character) => [...character.skills, ...(character.gains ?? [])]));
  const sealed = catalog.skills.filter(({ traits }) => traits?.includes("sealed")).map(({ id }) => id);
  /** @type {Map<string, Action>} */
  const actions = new Map();
  prompt.options.forEach((option, index) => {
    if (option.do === "pass") return;
    const bare = !option.cards && !option.targets;
    const key = [option.do, option.skill, option.mode, bare ? index : ""].join("/");
    // Cards that lie off the board open the tray, which should wait until their skill is wanted.
    const isAside = option.cards?.among.every((id) => prompt.shown?.some((card) => card.id === id));
    const deliberate = skills.has(option.do) || (option.skill && (option.cards?.max !== 1 || isAside || sealed.includes(option.skill)));
    const byCard = Boolean(option.cards?.min) && !deliberate;
    const action = actions.get(key) ?? { key, sample: option, options: [], byCard, bare, aimsFirst: !byCard };
    action.options.push(index);
    action.aimsFirst &&= Number(option.targets?.min) > 1 && takesAll(option.targets);
    actions.set(key, action);
  });
  for (const skill of skills) {
    const ways = [...actions.values()].filter(({ sample, byCard }) => !byCard && (sample.skill ?? sample.do) === skill);
    const hasModes = ways.length > 1 && ways[0].sample.mode;
    if (prompt.kind === "play" && (hasModes || ways.length > MOST_BUTTONS)) for (const way of ways) way.menu = skill;
  }
  /** @param {Action} action */
  const rank = ({ sample }) => Number(Boolean(sample.skill));
  return [...actions.values()].sort((a, b) => rank(a) - rank(b));
}

/** What a selection amounts to, and what each tap would make of it. */
export class Draft {
  /**
   * @param {Prompt} prompt
   * @param {Action[]} actions
   * @param {Selection} selection
   */
  constructor(prompt, actions, selection) {
    this.prompt = prompt;
    this.actions = actions;
    this.selection = selection;
    const only = prompt.kind !== "play" && actions.length === 1 && !actions[0].bare;
    /** The action that holds whatever cards are tapped. */
    this.pinned = only ? actions[0] : actions.find(({ key }) => key === selection.action);
    const modesOnly = prompt.kind !== "play" && actions.every(({ sample, byCard }) => !byCard && sample.mode && sample.do === actions[0].sample.do);
    /** The ways of one skill, of which the player has yet to choose one. Cards can be picked meanwhile. */
    this.undecided = this.pinned ? [] : actions.filter(({ menu }) => modesOnly || menu === selection.action);
    /** The actions that could be done with the cards picked. */
    this.fitting = actions.filter((action) => this.optionsFor(action, selection.cards).length);
    this.action =
      this.pinned ??
      (selection.cards.length && !this.undecided.length ? this.fitting.find((action) => action.byCard) : undefined);
    this.options = this.action ? this.optionsFor(this.action, selection.cards) : [];
    const ready = this.options.filter((i) => satisfies(prompt.options[i].cards, selection.cards));
    /** Seats are picked once the cards are, since the cards may decide the reach. */
    this.aims = (this.action?.aimsFirst ? this.action.options : ready).flatMap((index) => prompt.options[index].targets ?? []);
    const [aim] = this.aims;
    const forced = this.aims.length === 1 && aim.min === 1 && aim.among.length === 1;
    this.targets = forced ? aim.among : selection.targets;
    const option = ready.find((index) => satisfies(prompt.options[index].targets, this.targets));
    /** @type {Choice | null} */
    this.choice =
      option === undefined ? null : { option, cards: selection.cards, targets: this.targets };
  }

  /**
   * @param {Action} action
   * @param {number[]} cards
   */
  optionsFor(action, cards) {
    return action.options.filter((index) => {
      const option = this.prompt.options[index];
      return allows(option.cards, cards) && (!action.aimsFirst || satisfies(option.targets, this.selection.targets));
    });
  }

  /**
   * The selection with these cards, keeping the targets if they are still legal.
   * @param {string | null} action
   * @param {number[]} cards
   * @returns {Selection}
   */
  with(action, cards) {
    const next = new Draft(this.prompt, this.actions, { action, cards, targets: [] });
    const { targets } = this.selection;
    const kept = next.aims.some((aim) => allows(aim, targets));
    return { action, cards, targets: kept ? targets : [] };
  }

  /**
   * @param {number} id
   * @returns {Selection | null} Null if the card cannot be picked now.
   */
  afterCard(id) {
    const { action, cards } = this.selection;
    const fleeting = this.pinned?.byCard && cards.length > 0;
    if (cards.includes(id)) {
      const rest = without(cards, id);
      return this.with(fleeting && !rest.length ? null : action, rest);
    }
    const unpinned = this.undecided.length ? this.undecided : this.actions.filter(({ byCard }) => byCard);
    const usable = this.pinned ? [this.pinned] : unpinned;
    for (const next of [[...cards, id], ...swaps(cards, id)]) {
      if (usable.some((each) => this.optionsFor(each, next).length)) return this.with(action, next);
    }
    return null;
  }

  /**
   * @param {number} seat
   * @returns {Selection | null} Null if the seat cannot be picked now.
   */
  afterSeat(seat) {
    const picked = this.targets;
    const base = this.action?.aimsFirst ? { ...this.selection, cards: [] } : this.selection;
    if (picked.includes(seat)) return { ...base, targets: without(picked, seat) };
    // While there is room, only the seats that go with those picked light up.
    const hasRoom = this.aims.some((aim) => allows(aim, picked) && picked.length < aim.max);
    const targets = (hasRoom ? [[...picked, seat]] : swaps(picked, seat)).find((next) => this.aims.some((aim) => allows(aim, next)));
    return targets ? { ...base, targets } : null;
  }

  /**
   * @param {Action} action
   * @returns {Selection}
   */
  afterAction(action) {
    if (action.key === this.selection.action) return NOTHING;
    return this.with(action.key, this.fitting.includes(action) ? this.selection.cards : []);
  }

  /**
   * @param {string} menu
   * @returns {Selection}
   */
  afterMenu(menu) {
    if (menu === this.selection.action) return NOTHING;
    return this.with(menu, this.fitting.some((action) => action.menu === menu) ? this.selection.cards : []);
  }

  /** @returns {{what: "cards" | "targets", min: number, max: number} | null} What is being picked. */
  get wanted() {
    const cards = this.options.flatMap((index) => this.prompt.options[index].cards ?? []);
    const aiming = this.action?.aimsFirst ? !cards.length : this.aims.length > 0;
    const picks = aiming ? this.aims : cards;
    if (!picks.length) return null;
    return {
      what: aiming ? "targets" : "cards",
      min: Math.min(...picks.map(({ min }) => min)),
      max: Math.max(...picks.map(({ max, among }) => Math.min(max, among.length))),
    };
  }
}

/**
 * The selection that amounts to a given answer, such as a hint's.
 * @param {Action[]} actions
 * @param {Choice | null | undefined} choice
 * @returns {Selection}
 */
export function selectionOf(actions, choice) {
  const action = choice && actions.find(({ options }) => options.includes(choice.option));
  return action ? { action: action.key, cards: choice.cards, targets: choice.targets } : NOTHING;
}
